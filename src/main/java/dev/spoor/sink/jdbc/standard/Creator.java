package dev.spoor.sink.jdbc.standard;

import dev.spoor.change.Column;
import dev.spoor.change.ColumnType;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.change.Table.KeyConstraint;
import dev.spoor.jdbc.Sql;
import java.sql.SQLException;
import java.sql.Types;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Creates missing tables, with the nearest of the types that the driver lists. */
final class Creator {
    /** A database may count a text's length in bytes. */
    private static final int BYTES_PER_CHARACTER = 4;

    private static final int LONGEST_IN_A_KEY = 1000;
    private static final int AS_GOOD_AS_ENDLESS = 1_000_000_000;
    private static final int USUAL_DIGITS = 65;
    private static final int USUAL_DECIMALS = 30;
    private static final int DIGITS_OF_A_SECOND = 6;

    /** The type at its largest, and whether it takes numbers in parentheses. */
    private record Offer(JdbcType largest, boolean sized) {}

    private final TargetSession session;
    private final Map<Integer, Offer> offers = new HashMap<>();

    Creator(TargetSession session) throws SQLException {
        this.session = session;
        // The list has the closest type for each code first.
        TargetSession.all(
                        session.about().getTypeInfo(),
                        row -> Optional.of(new Offer(
                                JdbcType.read(row, "PRECISION", "MAXIMUM_SCALE"),
                                !StringUtils.isBlank(row.getString("CREATE_PARAMS")))))
                .forEach(offer -> offers.putIfAbsent(offer.largest.code(), offer));
    }

    void create(Sql sql, String schema, Table table, @Nullable String serial) throws SQLException {
        if (!schema.isEmpty()
                && !TargetSession.all(sql.connection().getMetaData().getSchemas(), row -> Optional.of(row.getString(1)))
                        .contains(schema)) {
            sql.execute("CREATE SCHEMA " + session.quote(schema));
        }
        StringJoiner parts = new StringJoiner(", ", "(", ")");
        if (serial != null) {
            parts.add(name(serial) + " " + whole(Types.BIGINT, 19) + " GENERATED ALWAYS AS IDENTITY PRIMARY KEY");
        }
        for (int place = 0; place < table.columns().size(); place++) {
            Column column = table.columns().get(place);
            parts.add(name(column.name()) + " " + typeOf(table, place) + (column.nullable() ? "" : " NOT NULL"));
        }
        // The source may break a deferrable key for a while.
        table.constraints().stream()
                .filter(key -> !key.deferrable())
                .forEach(key -> parts.add(key.columns().stream()
                        .map(column -> name(table.columns().get(column).name()))
                        .collect(Collectors.joining(", ", key.primary() ? "PRIMARY KEY (" : "UNIQUE (", ")"))));
        sql.execute(table.handling()
                .rewrite("CREATE TABLE " + session.quote(schema, session.folded(table.name())) + " " + parts));
        if (!sql.connection().getAutoCommit()) {
            sql.connection().commit();
        }
    }

    JdbcType typeOf(Table table, int column) {
        ColumnType type = table.columns().get(column).type();
        boolean inKey = table.key().contains(column)
                || table.constraints().stream().map(KeyConstraint::columns).anyMatch(key -> key.contains(column));
        int digits = type.modifier(0).orElse(DIGITS_OF_A_SECOND);
        return switch (type.logical()) {
            case BOOLEAN -> plain(Types.BOOLEAN).or(() -> plain(Types.BIT)).orElseGet(() -> whole(Types.SMALLINT, 1));
            case SMALLINT -> whole(Types.SMALLINT, 5);
            case INTEGER -> whole(Types.INTEGER, 10);
            case BIGINT -> whole(Types.BIGINT, 19);
            case DECIMAL -> decimal(type, inKey);
            case REAL -> plain(Types.REAL).or(() -> plain(Types.DOUBLE)).orElseGet(() -> text(32, inKey));
            case DOUBLE -> plain(Types.DOUBLE).orElseGet(() -> text(32, inKey));
            case BINARY -> string(Types.VARBINARY, Types.BLOB, Types.LONGVARBINARY, Integer.MAX_VALUE, inKey);
            case DATE -> plain(Types.DATE).or(() -> clock(Types.TIMESTAMP, 0)).orElseGet(() -> text(16, inKey));
            case TIME -> clock(Types.TIME, digits).orElseGet(() -> text(16, inKey));
            case TIMESTAMP -> clock(Types.TIMESTAMP, digits).orElseGet(() -> text(40, inKey));
            case TIMESTAMP_WITH_ZONE ->
                clock(Types.TIMESTAMP_WITH_TIMEZONE, digits)
                        .or(() -> clock(Types.TIMESTAMP, digits))
                        .orElseGet(() -> text(40, inKey));
            case UUID -> text(36, inKey);
            case TEXT -> text((long) BYTES_PER_CHARACTER * type.modifier(0).orElse(Integer.MAX_VALUE), inKey);
            case JSON, OTHER -> text(Integer.MAX_VALUE, inKey);
        };
    }

    private String name(String name) {
        return session.quote(session.folded(name));
    }

    private Optional<Offer> offer(int code) {
        return Optional.ofNullable(offers.get(code));
    }

    private Optional<JdbcType> plain(int code) {
        return offer(code).map(offer -> new JdbcType(code, offer.largest.name(), 0, -1));
    }

    private JdbcType whole(int code, int digits) {
        return plain(code).or(() -> decimal(digits, 0)).orElseGet(() -> text(digits + 1L, false));
    }

    private Optional<JdbcType> clock(int code, int digits) {
        return offer(code)
                .filter(offer -> offer.largest.scale() >= digits)
                .map(offer -> new JdbcType(code, offer.largest.name(), 0, offer.sized ? digits : -1));
    }

    private JdbcType decimal(ColumnType type, boolean inKey) {
        int most = Math.min(
                USUAL_DIGITS, decimals().map(offer -> offer.largest.size()).orElse(USUAL_DIGITS));
        boolean bounded = type.modifier(0).isPresent();
        int scale = bounded ? type.modifier(1).orElse(0) : Math.min(USUAL_DECIMALS, most / 2);
        int after = Math.max(0, scale);
        int digits = Math.max(0, type.modifier(0).orElse(most) - scale) + after;
        return decimal(digits, after).orElseGet(() -> text(digits + (long) "-0.".length(), inKey));
    }

    private Optional<JdbcType> decimal(int digits, int after) {
        return decimals()
                .map(Offer::largest)
                .filter(largest -> digits <= largest.size() && after <= largest.scale())
                .map(largest -> new JdbcType(largest.code(), largest.name(), digits, after));
    }

    private Optional<Offer> decimals() {
        return offer(Types.DECIMAL).or(() -> offer(Types.NUMERIC));
    }

    private JdbcType text(long length, boolean inKey) {
        return string(Types.VARCHAR, Types.CLOB, Types.LONGVARCHAR, length, inKey);
    }

    private JdbcType string(int varying, int large, int otherLarge, long length, boolean inKey) {
        Optional<JdbcType> bounded = offer(varying).map(Offer::largest).map(largest -> {
            long wanted = inKey && length > largest.size() ? LONGEST_IN_A_KEY : length;
            return new JdbcType(varying, largest.name(), (int) Math.min(wanted, largest.size()), -1);
        });
        return bounded.filter(type -> inKey || type.size() >= Math.min(length, AS_GOOD_AS_ENDLESS))
                .or(() -> plain(large))
                .or(() -> plain(otherLarge))
                .or(() -> bounded)
                .orElseThrow(() -> SpoorException.misconfigured("The target's driver lists no type for "
                        + (varying == Types.VARCHAR ? "texts" : "bytes") + ". Create the tables by hand."));
    }
}
