package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Database;
import dev.spoor.testing.Engine;
import dev.spoor.testing.Kafka;
import dev.spoor.testing.Link;
import dev.spoor.testing.Replication;
import java.nio.file.Path;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The other parts of a route, each once behind a MySQL source. */
class BehindMySqlTest {
    private static final String CHANGES = """
            insert into guest values (4294967295, '丽', 'li@example.org', 'gold'), (3, '0000', null, 'plain');
            update guest set tier = 'gold' where id = 1; delete from guest where id = 2""";

    @AutoClose
    final Link link = Link.between(Engine.MYSQL, Engine.POSTGRES);

    private final Database source = link.source();
    private final Database target = link.target();

    @BeforeEach
    void createTables() {
        source.sql("""
                create table guest(id int unsigned primary key, name varchar(9) charset gbk, email text, tier enum('plain','gold'));
                create table stay(id int primary key, guest int unsigned, foreign key (guest) references guest(id) on delete cascade);
                insert into guest values (1, 'Ada', 'ada@example.org', 'plain'), (2, 'Ben', null, 'plain');
                insert into stay values (10, 1), (20, 2)""");
    }

    @Test
    void filtersAndExitsTakeItsValues() {
        target.sql("""
                create table exit_seen(id bigint, tier text);
                create procedure seen(out result int, out returnMsg text, a$id bigint, a$tier text)
                language plpgsql as $$ begin insert into exit_seen values (a$id, a$tier); end $$""");
        link.replication()
                .steps(
                        "cdc-filter:uselessdata?rule=0000",
                        "cdc-filter:mask?columns=guest.email&with=constant&value=hidden",
                        "cdc-exit:procedure:seen?tables=guest&events=afterUpdate")
                .mustCatchUp();
        source.sql(CHANGES);

        link.replication().mustCatchUp();

        assertThat(target.query("select * from guest order by id"))
                .containsExactly("1|Ada|hidden|gold", "4294967295|丽|hidden|gold");
        assertThat(target.query("table stay")).containsExactly("10|1");
        assertThat(target.query("table exit_seen")).containsExactly("1|gold");
    }

    @Test
    void aTrailCarriesItsTypesAndItsCascades(@TempDir Path folder) {
        String directory = "?directory=RAW(" + folder + ")";
        try (Database far = Engine.MARIADB.target().createDatabase();
                Replication writer = Replication.of(
                        route -> route.from(Replication.from(source)).to("cdc-trail:out" + directory));
                Replication reader = Replication.of(
                        route -> route.from("cdc-trail:in" + directory).to(Replication.to(far)))) {
            writer.mustCatchUp();
            reader.mustCatchUp();
            source.sql(CHANGES);

            writer.mustCatchUp();
            reader.mustCatchUp();

            assertThat(source.differencesFrom(far)).isEmpty();
            assertThat(far.value("show create table guest")).contains("unsigned", "gbk", "enum('plain','gold')");
        }
    }

    @Test
    void kafkaGetsItsRowsAndStopsAtACascadeUnlessThatIsDropped() {
        Kafka kafka = Kafka.shared();
        String prefix = kafka.prefix();
        String sink = "cdc-kafka:" + prefix + "?brokers=" + kafka.brokers();
        try (Replication strict = Replication.of(
                        route -> route.from(Replication.from(source)).to(sink));
                Replication lenient = Replication.of(
                        route -> route.from(Replication.from(source)).to("cdc-filter:cascades?mode=drop", sink))) {
            strict.mustCatchUp();
            source.sql(CHANGES);

            assertThat(strict.mustStop()).contains(source.name() + ".stay", "cascades?mode=drop");
            lenient.mustCatchUp();
        }

        assertThat(kafka.read(prefix + "." + source.name() + ".guest").stream()
                        .map(ConsumerRecord::value)
                        .filter(value -> value != null)
                        .map(value -> value.replaceFirst(".*\"name\":\"(Ada|Ben|丽|0000)\".*\"op\":\"(.)\".*", "$2 $1")))
                .containsExactlyInAnyOrder("r Ada", "r Ben", "c 丽", "c 0000", "u Ada", "d Ben");
    }
}
