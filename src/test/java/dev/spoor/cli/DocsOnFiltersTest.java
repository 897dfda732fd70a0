package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.docs.FromDocs;
import dev.spoor.filter.Trial;
import java.util.List;
import org.junit.jupiter.api.Test;

class DocsOnFiltersTest extends ByTheDocs {
    @Test
    void everyRuleInOneRoute(
            @FromDocs(page = "filters", with = "replicate,mask") String mask,
            @FromDocs(page = "filters", with = "replicator.filter.") String properties,
            @FromDocs(page = "filters", with = "salary") String drop,
            @FromDocs(page = "filters", with = "cdc-filter:derive") String derive,
            @FromDocs(page = "filters", with = "startsWith") String byValue,
            @FromDocs(page = "filters", with = "DELETE,TRUNCATE") String byType,
            @FromDocs(page = "filters", with = "old schema") String rename,
            @FromDocs(page = "filters", with = "fillfactor") String statements) {
        source.sql("""
                create table tmp_load(id int primary key);
                create table customer(id int primary key, phone text, notes text);
                create table staff(id int primary key, salary int, birthday date);
                create table order_lines(id int primary key, price numeric(9,3), quantity int);
                create table payment(id int primary key, amount int, paid_at date);
                create schema sales; create table sales.leads(id int primary key, tel text);
                insert into customer values (1, '5550123', 'private'); insert into staff values (1, 9, '2000-01-01');
                insert into order_lines values (1, 1.111, 3); insert into orders values (8, 'draft 2');
                insert into payment values (1, 5, '2024-01-01'), (2, 0, '2024-01-01'), (3, 5, '2019-12-31');
                insert into sales.leads values (1, 'y')""");
        properties(properties);
        home.with("processors/drop.json", drop);
        route(
                SOURCE,
                mask + derive + "- to: {uri: \"cdc-filter:dropcolumn,blank\"}\n"
                        + step("skipeventbyvalue", byValue) + step("skipeventbytype", byType) + step("rename", rename)
                        + step("replacestatement", statements) + SINK);

        catchUp();
        source.sql("delete from orders; truncate payment");
        catchUp();

        assertThat(target.holds("to_regclass('tmp_load') is null")).isTrue();
        assertThat(target.query("table customer")).containsExactly("1|***0123|NULL");
        assertThat(target.query("table people")).containsExactly("1");
        assertThat(target.query("select total from order_lines")).containsExactly("3.33");
        assertThat(target.query("select id from orders")).containsExactly("7");
        assertThat(target.query("select id from payment")).containsExactly("1");
        assertThat(target.query("select phone from archive.leads")).containsExactly("y");
        assertThat(target.value("select reloptions from pg_class where relname = 'orders'"))
                .contains("fillfactor=90");
    }

    @Test
    void inATest(
            @FromDocs(page = "filters", with = "FilterChain.of") String chain,
            @FromDocs(page = "scripts", with = "new Trial") String trial) {
        Snippet.run(
                "List<Table> tables, Transaction transaction",
                trial
                        + chain.replace(
                                "\n}", "assertThat(created).hasSize(1); assertThat(delivered.changes()).hasSize(1);}"),
                List.of(Trial.ORDERS, Trial.table("public.tmp_load", "*id integer")),
                Trial.transaction(1, Trial.truncate(Trial.ORDERS)));
    }

    private String step(String filter, String rules) {
        home.with("processors/" + filter + ".rules", rules);
        return "- to: {uri: \"cdc-filter:%1$s?definitionsFile=%1$s.rules\"}\n".formatted(filter);
    }
}
