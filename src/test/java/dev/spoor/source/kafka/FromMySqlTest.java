package dev.spoor.source.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.spoor.testing.Database;
import dev.spoor.testing.Engine;
import dev.spoor.testing.Replication;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** MariaDB's types in each format, and in a trail. */
class FromMySqlTest extends WithTopics {
    private static final String TYPES = """
            select column_name, column_type, collation_name from information_schema.columns
            where table_schema = database() and table_name = 'every_type' order by ordinal_position""";

    private static final String ODD = """
            set sql_mode = ''; update every_type set c_date = 0, c_year = 0 where id = 2;
            update every_type set c_ubig = 18446744073709551615 where id = 3""";

    @AutoClose
    private final Database from = Engine.MARIADB.source().createDatabase();

    @AutoClose
    private final Database to = Engine.MARIADB.target().createDatabase();

    @BeforeEach
    void fill() throws IOException {
        from.sql("set time_zone = '+00:00';"
                + Files.readString(Path.of("src/test/resources/kafka/every-mysql-type.sql")));
    }

    @Test
    void aTrailAndTheFormatSpoorCarryTheTypesAndAllValues(@TempDir Path folder) {
        from.sql(ODD);
        String trail = "cdc-trail:log?directory=" + folder;
        between(Replication.from(from), trail).mustCatchUp();
        between(trail, topics("&format=spoor")).mustCatchUp();
        between(topics("&format=spoor"), Replication.to(to)).mustCatchUp();

        assertThat(from.differencesFrom(to)).isEmpty();
        assertThat(to.query(TYPES)).isEqualTo(from.query(TYPES));
    }

    @Test
    void debeziumsFormatReadsBackAndStopsAtWhatItWouldChange() {
        Replication writer = between(Replication.from(from), topics(""));
        writer.mustCatchUp();
        between(topics("&defaultSchema=" + from.name()), Replication.to(to)).mustCatchUp();

        String values = """
                select c_ubig, c_decimal, c_float, c_bits + 0, c_year, time_to_sec(c_time) + 0e0, c_time6, c_datetime6,
                  floor(unix_timestamp(c_timestamp3) * 1000), hex(c_varchar), c_gbk, hex(c_binary), c_enum, c_set,
                  hex(c_point), hex(c_polygon) from every_type order by id""";
        assertThat(to.query(values)).isEqualTo(from.query(values));
        from.sql(ODD);
        assertThat(writer.mustStop()).contains("c_date", "(id)=(2)", "zerodates");
    }

    @Test
    void canalsFormatHasMySqlsOwnTypesAndTexts() throws IOException {
        between(Replication.from(from), topics("&format=canal")).mustCatchUp();

        JsonNode first = new ObjectMapper()
                .readTree(kafka.read(prefix + "." + from.name() + ".every_type")
                        .get(0)
                        .value());
        assertThat(List.of(
                        "c_tiny",
                        "c_uint",
                        "c_decimal",
                        "c_double",
                        "c_bit",
                        "c_bits",
                        "c_year",
                        "c_time",
                        "c_datetime6",
                        "c_timestamp3",
                        "c_gbk",
                        "c_text",
                        "c_varbinary",
                        "c_set"))
                .map(column -> first.at("/mysqlType/" + column).asText() + " " + first.at("/sqlType/" + column) + " "
                        + first.at("/data/0/" + column).asText())
                .containsExactly(
                        "tinyint(4) -6 -128",
                        "int(10) unsigned -5 4294967295",
                        "decimal(12,4) 3 -12.3400",
                        "double 8 1.0E-300",
                        "bit(1) -7 1",
                        "bit(12) -7 2051",
                        "year(4) 12 2024",
                        "time 92 -838:59:59",
                        "datetime(6) 93 9999-12-31 23:59:59.120000",
                        "timestamp(3) 93 2024-03-01 10:00:00.120",
                        "varchar(9) 12 数据",
                        "text 2005 line\nline",
                        "varbinary(9) 2004 \0ÿ",
                        "set('a','b','c') 1 a,c");
    }

    private Replication between(String start, String end) {
        return run(route -> route.from(start).to(end));
    }
}
