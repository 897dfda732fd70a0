package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DropTest extends BetweenDatabases {
    @Test
    void theSlotAndThePublicationGoAndTheRowsStay() {
        home.replicating(source, target).catchUp().assertDone();

        home.call("drop").assertDone().contains("spoor_" + source.name());

        assertThat(source.slots()).isEmpty();
        assertThat(source.query("table pg_publication")).isEmpty();
        assertEqualSides();
        home.call("drop").assertDone().isNotBlank();
    }

    @Test
    void oneOfSeveralHasToBeNamed() {
        home.replicating(source, target).catchUp().assertDone();
        home.with("routes/other.yaml", ScratchHome.route("other", source.url(), target.url()));

        home.call("drop").assertRefused().contains(source.name(), "other");
        home.call("drop", "--subscription", "nope").assertRefused().contains("no subscription nope");
        home.call("drop", "--subscription", "other").assertDone();

        assertThat(source.slots()).containsExactly("spoor_" + source.name());
    }
}
