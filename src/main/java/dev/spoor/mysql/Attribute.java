package dev.spoor.mysql;

import dev.spoor.change.Column;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * A column as the catalog has it.
 *
 * @param generatedAs the expression of a generated column, or ROW START or ROW END in a system-versioned table
 * @param hasDefault whether it has a default of its own, or is AUTO_INCREMENT
 * @param setsItselfOnUpdate whether it is ON UPDATE CURRENT_TIMESTAMP
 * @param oldFormat whether it is a time that is stored as before MySQL 5.6
 */
public record Attribute(
        String name,
        NativeType type,
        boolean nullable,
        @Nullable String generatedAs,
        boolean virtual,
        boolean hasDefault,
        boolean autoIncrement,
        boolean setsItselfOnUpdate,
        boolean oldFormat) {

    static final String QUERY = """
            SELECT table_name, ordinal_position, column_name, column_type, character_set_name, collation_name,
                   is_nullable, generation_expression, column_default, extra
              FROM information_schema.columns WHERE table_schema = ?""";

    static Attribute read(ResultSet row) throws SQLException {
        String declaration = row.getString("column_type");
        NativeType type = NativeType.parse(declaration);
        // MySQL names no character set for labels that are bytes.
        String unnamed = type.labels().isEmpty() ? null : "binary";
        String charset = row.getString("character_set_name");
        String collation = row.getString("collation_name");
        String expression = Objects.toString(row.getString("generation_expression"), "");
        String extra = Objects.toString(row.getString("extra"), "").toLowerCase(Locale.ROOT);
        boolean autoIncrement = extra.contains("auto_increment");
        return new Attribute(
                row.getString("column_name"),
                charset == null ? type.in(unnamed, unnamed) : type.in(modern(charset), modern(collation)),
                row.getString("is_nullable").equals("YES"),
                expression.isEmpty() ? null : expression,
                extra.contains("virtual"),
                autoIncrement || row.getString("column_default") != null,
                autoIncrement,
                extra.contains("on update"),
                declaration.endsWith("/* mariadb-5.3 */"));
    }

    /** Older servers say utf8 for utf8mb3. */
    public static String modern(String charsetOrCollation) {
        return charsetOrCollation.replaceFirst("^utf8(?=_|$)", "utf8mb3");
    }

    public Attribute named(String other) {
        return new Attribute(
                other, type, nullable, generatedAs, virtual, hasDefault, autoIncrement, setsItselfOnUpdate, oldFormat);
    }

    /** Whether it tells until when a row of a system-versioned table was current. */
    public boolean isRowEnd() {
        return "ROW END".equals(generatedAs);
    }

    /** A generated column is an ordinary one here, since the log has its values. */
    public Column column() {
        return column(List.of());
    }

    /** Likewise, with those of its table's columns that it is generated from. */
    Column column(List<String> names) {
        List<String> madeFrom = generatedAs == null
                ? List.of()
                : names.stream()
                        .filter(other -> !other.equals(name) && Strings.CI.contains(generatedAs, Quote.name(other)))
                        .toList();
        return new Column(name, Types.of(type), nullable, null, null, madeFrom);
    }
}
