package dev.spoor.source.mysql.statement;

import dev.spoor.mysql.NativeType;
import org.jspecify.annotations.Nullable;

/**
 * A column as a statement defines it.
 *
 * @param type as the catalog will have it, except for a character set or a collation that the statement leaves out
 * @param initial the constant after DEFAULT, unless that is NULL
 * @param plain false if it has anything more that bears on its values, or that was not understood
 * @param constant false if its default is an expression, or a literal that was not understood
 */
public record ColumnDefinition(
        NativeType type,
        boolean nullable,
        boolean autoIncrement,
        @Nullable String initial,
        boolean plain,
        boolean constant) {}
