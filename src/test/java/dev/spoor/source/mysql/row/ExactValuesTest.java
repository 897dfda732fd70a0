package dev.spoor.source.mysql.row;

import static dev.spoor.source.mysql.row.RandomValues.joined;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.change.Row;
import dev.spoor.change.RowChange;
import dev.spoor.mysql.Quote;
import dev.spoor.source.mysql.row.RandomValues.Kind;
import dev.spoor.testing.EachMySql;
import dev.spoor.testing.Engine;
import dev.spoor.testing.MySql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The log gives what a copy gives, and both give what the server prints. Try -Dseed=N and -Drows=N. */
class ExactValuesTest {
    private static final long SEED = Long.getLong("seed", 1);
    private static final int ROWS = Integer.getInteger("rows", 80);

    @EachMySql
    void everyType(Engine engine) throws Exception {
        mustAgree(engine, RandomValues.of(engine, SEED), ROWS, "SELECT 1");
    }

    @Test
    void timesInTheOldFormat() throws Exception {
        List<Kind> times = RandomValues.of(Engine.MARIADB, SEED).stream()
                .filter(kind -> kind.type().matches(".*time(stamp)?\\(0\\).*"))
                .toList();
        try {
            mustAgree(Engine.MARIADB, times, ROWS, "SET GLOBAL mysql56_temporal_format = OFF");
        } finally {
            MySql.shared(Engine.MARIADB).maintenance().sql("SET GLOBAL mysql56_temporal_format = ON");
        }
    }

    /** A character that a set lacks is stored as a question mark. */
    @EachMySql
    void everyCharacterOfEveryCharacterSet(Engine engine) throws Exception {
        String characters = IntStream.concat(IntStream.range(0, 0x10000), IntStream.of(0x10000, 0x20bb7, 0x10ffff))
                .filter(point -> Character.getType(point) != Character.SURROGATE && point != 0xfffd)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        List<Kind> kinds = MySql.shared(engine)
                .maintenance()
                .query(
                        "SELECT character_set_name FROM information_schema.character_sets WHERE character_set_name <> 'binary'")
                .stream()
                .map(name -> new Kind("mediumtext charset " + name, "convert(# using utf8mb4)", () -> "@all"))
                .toList();
        assertThat(kinds).hasSizeGreaterThan(35);
        mustAgree(engine, kinds, 1, "SET @all = " + Quote.text(characters));
    }

    private static void mustAgree(Engine engine, List<Kind> kinds, int rows, String setUp) throws Exception {
        try (Reading reading = new Reading(engine)) {
            int count = kinds.size();
            Random nulls = new Random(SEED);
            reading.run(
                    setUp,
                    "CREATE TABLE t("
                            + joined(count, i -> "c" + i + " " + kinds.get(i).type())
                            + ", id int PRIMARY KEY) CHARSET utf8mb4",
                    "BEGIN");
            for (int id = 0; id < rows; id++) {
                boolean full = id == 0;
                reading.run("INSERT IGNORE INTO t VALUES ("
                        + joined(
                                count,
                                i -> !full && nulls.nextInt(10) == 0
                                        ? "NULL"
                                        : kinds.get(i).literal().get())
                        + ", " + id + ")");
            }
            reading.run("COMMIT");
            List<List<String>> printed = reading.sql.list(
                    "SELECT " + joined(count, i -> kinds.get(i).printed().replace("#", "c" + i))
                            + " FROM t ORDER BY id",
                    row -> {
                        List<String> values = new ArrayList<>();
                        for (int i = 1; i <= count; i++) {
                            values.add(row.getString(i));
                        }
                        return values;
                    });
            List<Row> copied = reading.copy();
            reading.run("DELETE FROM t ORDER BY id");
            List<Row> logged = reading.log().stream().map(RowChange::row).toList();
            assertThat(copied).hasSize(rows);
            assertThat(logged).hasSize(2 * rows);

            Map<String, String> differences = new LinkedHashMap<>();
            for (int row = 0; row < 2 * rows; row++) {
                for (int column = 0; column < count; column++) {
                    String type = kinds.get(column).type();
                    String log = logged.get(row).text(column);
                    String copy = copied.get(row % rows).text(column);
                    String server = printed.get(row % rows).get(column);
                    if (!Objects.equals(log, copy)) {
                        differences.putIfAbsent(type, "log and copy: " + difference(log, copy));
                    } else if (!same(type, log, server)) {
                        differences.putIfAbsent(type, "log and server: " + difference(log, server));
                    }
                }
            }
            assertThat(differences).as("seed " + SEED).isEmpty();
        }
    }

    private static boolean same(String type, String ours, String servers) {
        if (ours == null || servers == null || !type.matches("(float|double).*")) {
            return Objects.equals(ours, servers);
        }
        return Double.valueOf(servers)
                .equals(type.startsWith("float") ? Float.parseFloat(ours) : Double.parseDouble(ours));
    }

    private static String difference(String one, String other) {
        if (one == null || other == null) {
            return one + " <> " + other;
        }
        int start = Math.max(0, Arrays.mismatch(one.toCharArray(), other.toCharArray()) - 30);
        return one.substring(start, Math.min(one.length(), start + 70)) + " <> "
                + other.substring(start, Math.min(other.length(), start + 70));
    }
}
