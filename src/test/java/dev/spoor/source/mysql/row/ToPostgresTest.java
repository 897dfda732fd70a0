package dev.spoor.source.mysql.row;

import static dev.spoor.source.mysql.row.RandomValues.joined;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.change.ColumnType;
import dev.spoor.change.OddValues;
import dev.spoor.change.Row;
import dev.spoor.change.Table;
import dev.spoor.source.mysql.row.RandomValues.Kind;
import dev.spoor.testing.Database;
import dev.spoor.testing.EachMySql;
import dev.spoor.testing.Engine;
import dev.spoor.testing.Replication;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

class ToPostgresTest {
    private static final int ROWS = Integer.getInteger("rows", 40);

    /** The table has no key, so every value must also find its row. */
    @EachMySql
    void aCreatedTableHoldsEveryValueAndPrintsItAlike(Engine engine) throws Exception {
        List<Kind> kinds = new ArrayList<>(RandomValues.of(engine, Long.getLong("seed", 2)));
        if (engine == Engine.MARIADB) {
            kinds.add(RandomValues.inet6());
        }
        try (Reading source = new Reading(engine);
                Database target = Engine.POSTGRES.target().createDatabase();
                Replication replication = Replication.between(source.database, target)
                        .steps("cdc-filter:zerodates?with=null", "cdc-filter:nulcharacters?with=space")) {
            source.run("CREATE TABLE t(id int, "
                    + joined(kinds.size(), i -> "c" + i + " " + kinds.get(i).type()) + ")");
            for (int id = 0; id < ROWS; id++) {
                source.run("INSERT IGNORE INTO t VALUES (" + id + ", "
                        + joined(kinds.size(), i -> kinds.get(i).literal().get()) + ")");
                if (id == ROWS / 2) {
                    replication.mustCatchUp();
                }
            }
            source.run("UPDATE t SET id = id + 1000000", "DELETE FROM t WHERE id % 9 = 0");
            replication.mustCatchUp();

            Table table = source.relation().table(true);
            try (Connection connection = target.connect();
                    Statement statement = connection.createStatement()) {
                statement.execute("SET TimeZone = UTC");
                ResultSet held = statement.executeQuery("SELECT * FROM t ORDER BY id");
                for (Row row : source.copy()) {
                    assertThat(held.next()).isTrue();
                    for (int column = 0; column < row.size(); column++) {
                        ColumnType type = table.columns().get(column).type();
                        assertThat(comparable(type, held.getString(column + 1)))
                                .as("%s", type.nativeType())
                                .isEqualTo(comparable(type, filtered(type, row, column)));
                    }
                }
                assertThat(held.next()).isFalse();
            }
        }
    }

    private static String filtered(ColumnType type, Row row, int column) {
        String text = row.text(column);
        return text == null || (OddValues.hasDays(type) && OddValues.isZeroDate(row, column))
                ? null
                : text.replace('\0', ' ');
    }

    /** Where a short text lies just halfway between two floats, as 1e23 does, PostgreSQL prints a longer one. */
    private static Object comparable(ColumnType type, String text) {
        return text == null
                ? null
                : switch (type.logical()) {
                    case REAL -> Float.valueOf(text);
                    case DOUBLE -> Double.valueOf(text);
                    default -> text;
                };
    }
}
