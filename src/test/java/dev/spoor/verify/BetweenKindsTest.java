package dev.spoor.verify;

import static dev.spoor.verify.Reports.differences;
import static dev.spoor.verify.Reports.repair;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Engine;
import dev.spoor.testing.Link;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BetweenKindsTest {
    private static final String ON_POSTGRES = """
            create table t(id varchar(20) primary key, v int, price numeric, yes boolean, r real, d float8, code char(4), raw bytea,
              day date, clock time, at timestamp, instant timestamptz, doc jsonb, u uuid, list int[]);
            insert into t select k, 0, 1.50, true, 0.1, 1e300, 'ab', '\\x00ff', '2024-02-29', '01:02:03.5', '2024-01-01', '2024-03-10 02:30:00.25+08',
              '{"bb": [1.50, null], "a": "é"}', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{1,2}' from unnest(array['a', 'B', 'é', '中', '_']) k""";
    private static final String ON_MYSQL = """
            create table t(id varchar(20) primary key, v int, price decimal(9,3), yes bit(1), r float, d double, code char(4), raw blob,
              day date, clock time(3), at datetime(6), instant timestamp(2) null, doc json, big bigint unsigned, e enum('x', 'y'), y year,
              twice int as (v * 2) stored) character set utf8mb4;
            insert into t(id, v, price, yes, r, d, code, raw, day, clock, at, instant, doc, big, e, y)
            select k, 0, 1.5, 1, 0.1, 1e300, 'ab', x'00ff', '2024-02-29', '-100:02:03.5', '2024-01-01', '2024-03-10 02:30:00.25',
              '{"bb": [1.50, null], "a": "é"}', 18446744073709551615, 'y', 2024
            from (select 'a' k union select 'B' union select 'é' union select '中' union select '_') five""";

    @ParameterizedTest
    @CsvSource({"postgres, mysql", "mysql, postgres", "mysql, mariadb"})
    void valuesThatAreSpeltAndSortedOtherwiseAreEqual(String from, String to) {
        try (Link link = Link.between(Engine.named(from), Engine.named(to))) {
            link.source().sql(from.equals("postgres") ? ON_POSTGRES : ON_MYSQL);
            link.source().sql("insert into t(id) values ('nulls')");
            link.replication().mustCatchUp();
            link.target().sql("update t set price = 2 where id = '中'; update t set id = 'b' where id = 'B'");

            Report report = repair(link.replication());

            assertThat(differences(report)).containsExactly("t MISSING [B]", "t EXTRA [b]", "t DIFFERING [中] [price]");
            assertThat(report.isRight()).isTrue();
            assertThat(link.target().query("select id from t where price = 1.5"))
                    .containsExactlyInAnyOrder("a", "B", "é", "中", "_");
        }
    }
}
