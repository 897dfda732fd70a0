package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class VerifyCommandTest extends BetweenDatabases {
    @Test
    void differencesAreListedAndThenRepaired() {
        home.replicating(source, target).catchUp().assertDone();
        target.sql("update items set name = 'rum'; insert into items values (10, 'a'), (9, 'b')");
        String bookmark = target.value("table spoor_bookmark");

        assertThat(home.call("verify", "ITEMS", "--json", "--limit", "1")
                        .assertStatus(1)
                        .out())
                .startsWith("{\"equal\":false,")
                .contains("""
                        "table":"public.items","state":"different","rows":1,"missing":0,"extra":2,"differing":1,"differences":[\
                        {"kind":"extra","key":{"id":"9"},"rows":1,"columns":[]},\
                        {"kind":"differing","key":{"id":"1"},"rows":1,"columns":["name"]}]""");
        assertThat(target.value("table spoor_bookmark")).isEqualTo(bookmark);

        home.call("verify", "--repair", "--limit", "1").assertDone().contains("""
                  public.items: 1 row, 2 extra, 1 differing
                    extra      (id)=(9)
                    extra      and 1 more
                    differing  (id)=(1) in name
                    Repaired: 2 extra, 1 differing.
                """);
        assertEqualSides();
        home.call("verify").assertDone().endsWith("1 table, no differences.\n");
    }

    @Test
    void aWrongCallOrARouteThatCannotBeComparedIsRefused() {
        home.replicating(source, target);
        home.with(
                "routes/history.yaml",
                ScratchHome.route("history", source.url(), target.url())
                        .replaceFirst("(cdc-jdbc:history.*\\s+parameters:)(\\s+)", "$1$2mode: audit$2"));

        home.call("verify", "itmes").assertRefused().contains("is named itmes");
        home.call("verify", "--overwrite").assertRefused().contains("Add --repair");
        home.call("verify", "--limit", "-1").assertRefused().contains("from 0 up");
        home.call("verify", "--subscription", "history").assertRefused().contains("history cannot be compared");
        assertThat(home.call("verify").assertStatus(1).out())
                .contains("The target has no such table.", "history cannot be compared");
        assertThat(source.slots()).isEmpty();
        assertThat(target.query("select relname from pg_stat_user_tables")).isEmpty();
    }
}
