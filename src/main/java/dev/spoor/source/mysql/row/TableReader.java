package dev.spoor.source.mysql.row;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.spoor.change.Row;
import dev.spoor.change.Table;
import dev.spoor.jdbc.Sql;
import dev.spoor.mysql.Attribute;
import dev.spoor.mysql.Connections;
import dev.spoor.mysql.NativeType;
import dev.spoor.mysql.Quote;
import dev.spoor.mysql.Relation;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a table in the open transaction of a session that {@link Connections} has configured. */
public record TableReader(Sql sql, Relation relation, Table table, Charsets charsets) {

    /** Gives the bytes that the log would. A failure ends the connection, since else the rest must be read first. */
    public void read(Consumer<Row> rows) throws SQLException {
        try (Statement statement = sql.connection().createStatement()) {
            statement.setEscapeProcessing(false);
            statement.setFetchSize(1);
            ResultSet result = statement.executeQuery(relation.attributes().stream()
                    .map(TableReader::expression)
                    .collect(Collectors.joining(", ", "SELECT ", " FROM " + relation.quoted())));
            try {
                read(result, rows);
            } catch (RuntimeException failure) {
                sql.abort();
                throw failure;
            }
        }
    }

    private void read(ResultSet result, Consumer<Row> rows) throws SQLException {
        Form[] forms = new Form[relation.attributes().size()];
        boolean[] floating = new boolean[forms.length];
        for (int column = 0; column < forms.length; column++) {
            NativeType type = relation.attributes().get(column).type();
            forms[column] = form(type);
            floating[column] = type.name().matches("float|double");
        }
        RowText text = new RowText(table, charsets);
        while (result.next()) {
            for (int column = 0; column < forms.length; column++) {
                byte[] value = floating[column] ? ascii(result.getString(column + 1)) : result.getBytes(column + 1);
                if (value == null) {
                    text.lacking(column, Row.NULL);
                } else {
                    int start = text.out.size();
                    forms[column].write(value, 0, value.length, text.out);
                    text.written(column, start);
                }
            }
            rows.accept(text.finish());
        }
    }

    /**
     * All but floats come as bytes, so the driver parses nothing, and the server puts no question mark for text that it cannot
     * convert. MariaDB's CAST would make NULL of a value beyond max_allowed_packet.
     */
    private static String expression(Attribute attribute) {
        String name = Quote.name(attribute.name());
        return switch (attribute.type().name()) {
            // A FLOAT prints with six digits, and a DOUBLE(10,2) with two decimals. MySQL converts to 22 characters.
            case "float", "double" -> name + " * 1e0";
            case "uuid", "inet4", "inet6" -> "CAST(" + name + " AS BINARY)";
            default -> "CONVERT(" + name + " USING binary)";
        };
    }

    private Form form(NativeType type) {
        return switch (type.name()) {
            case "tinyint", "smallint", "mediumint", "int", "bigint", "decimal", "year" -> TableReader::unfilled;
            case "float" -> (bytes, from, to, out) -> Numbers.real((float) floating(bytes), out);
            case "double" -> (bytes, from, to, out) -> Numbers.doublePrecision(floating(bytes), out);
            case "bit" -> Forms.bits(type.size(0));
            case "date", "json" -> Unicode::utf8;
            case "time", "datetime" -> (bytes, from, to, out) -> time(bytes, type, out);
            case "timestamp" ->
                (bytes, from, to, out) -> {
                    time(bytes, type, out);
                    out.ascii(bytes[0] == '0' ? "" : Times.UTC);
                };
            case "uuid" -> Forms.uuid();
            case "inet4" -> Forms::inet4;
            case "inet6" -> Forms::inet6;
            default -> Forms.of(type, charsets);
        };
    }

    /** Without the zeros of ZEROFILL. */
    private static void unfilled(byte[] bytes, int from, int to, Output out) {
        int start = from;
        while (start + 1 < to && bytes[start] == '0' && bytes[start + 1] != '.') {
            start++;
        }
        out.add(bytes, start, to);
    }

    private static byte @Nullable [] ascii(@Nullable String text) {
        return text == null ? null : text.getBytes(US_ASCII);
    }

    private static double floating(byte[] text) {
        return Double.parseDouble(new String(text, US_ASCII));
    }

    private static void time(byte[] text, NativeType type, Output out) {
        out.add(text, 0, text.length);
        if (type.size(0) > 0) {
            out.strip('0', 0);
            out.strip('.', 0);
        }
    }
}
