package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The samples in routes/examples/, on the demo's shop. */
class RouteExitSamplesTest extends BetweenDatabases {
    @BeforeEach
    void openTheShop() {
        source.sql(read("src/main/resources/dev/spoor/cli/demo/shop.sql"));
        home.with("application.properties", "source.url=" + source.url() + "\ntarget.url=" + target.url());
    }

    @Test
    void camelSqlKeepsEachPriceThatIsReplaced() {
        home.with("processors/examples/keep-price.sql", read("processors/examples/keep-price.sql"));

        run("price-history", """
                begin;
                update products set price = 13 where sku = 'TEA-1';
                update products set price = 14, sku = 'TEA-9' where sku = 'CUP-1';
                update products set name = 'Sencha' where sku = 'TEA-1';
                update products set price = 15.25 where sku = 'TEA-1';
                commit""");

        assertThat(target.query("select sku, old_price, new_price from price_history"))
                .containsExactly("TEA-1|12.50|13.00", "TEA-9|7.90|14.00", "TEA-1|13.00|15.25");
    }

    @Test
    void camelJdbcArchivesEachOrderThatIsDeleted() {
        run("deleted-orders", "update orders set state = 'paid' where id = 2; delete from orders where id <= 2");

        assertThat(target.query("select content->>'id', content->>'state' from deleted_orders order by 1"))
                .containsExactly("1|shipped", "2|paid");
        assertThat(target.value("select min(id) from orders")).isEqualTo("3");
    }

    @Test
    void plainYamlEditsAndVetoes() {
        run("tidy-customers", """
                insert into customers values (4, 'a', 'Oslo, Sentrum'), (5, 'b', null);
                update customers set city = 'Nice' where id = 1; delete from customers where id = 4""");

        assertThat(target.query("select city from customers order by id"))
                .containsExactly("NICE", "CAPE TOWN", "TROMSØ", "OSLO, SENTRUM", "NULL");
    }

    private void run(String sample, String changes) {
        home.with("routes/sample.yaml", read("routes/examples/" + sample + ".yaml"));
        home.call("check").assertDone();
        home.catchUp().assertDone();
        source.sql(changes);
        home.catchUp().assertDone();
    }

    private static String read(String file) {
        return Unchecked.get(() -> Files.readString(Path.of(file)));
    }
}
