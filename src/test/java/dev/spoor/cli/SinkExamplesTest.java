package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SinkExamplesTest extends BetweenDatabases {
    @Test
    void eachChangeBecomesALine() throws IOException {
        source.sql("create table orders(id int primary key, note text); insert into orders values (1, '茶')");
        useExample("each.yaml");
        home.catchUp().assertDone();
        source.sql("delete from orders");

        home.catchUp().assertDone();

        assertThat(Files.readAllLines(home.folder().resolve("orders.jsonl"))).containsExactly("""
                {"operation":"insert","schema":"public","table":"orders","after":{"id":1,"note":"茶"}}""", """
                {"operation":"delete","schema":"public","table":"orders","before":{"id":1}}""");
    }

    @Test
    void onlyTheSecondSinkGetsMaskedValues() throws IOException {
        source.sql(
                "create table customers(id int primary key, email text); insert into customers values (1, 'a@example.org')");
        useExample("two-sinks.yaml");

        home.catchUp().assertDone();

        assertThat(target.query("table customers")).containsExactly("1|a@example.org");
        assertThat(home.folder().resolve("last-customer.json")).content().contains("\"email\":\"*************\"");
    }

    private void useExample(String name) throws IOException {
        home.with("application.properties", "source.url=" + source.url() + "\ntarget.url=" + target.url())
                .with("routes/" + name, Files.readString(Path.of("routes", "examples", name)));
    }
}
