package dev.spoor.sink.jdbc.plain;

import dev.spoor.change.Column;
import dev.spoor.change.ColumnType;
import java.sql.SQLDataException;
import java.sql.SQLException;

/**
 * A column of the target, with the name and the type that it has there.
 *
 * @param declaration its type in the target's own words
 * @param jdbcType its code in {@link java.sql.Types}
 * @param required whether an insert fails without it
 * @param serial whether the target can number it
 */
public record Field(Column column, String quoted, String declaration, int jdbcType, boolean required, boolean serial) {
    private static final String DATA_EXCEPTION = "22000";

    public ColumnType type() {
        return column.type();
    }

    /** To be thrown for a value that it does not hold. */
    public SQLException unfit() {
        return refusal("is " + declaration + ", and would cut, round or change the value");
    }

    public SQLException refusal(String why) {
        return new SQLDataException("its column " + column.name() + " " + why, DATA_EXCEPTION);
    }
}
