package dev.spoor.sink.jdbc.plain;

import dev.spoor.change.Column;
import dev.spoor.change.ColumnType;
import dev.spoor.change.LogicalType;
import dev.spoor.change.Row;
import dev.spoor.sink.jdbc.Mapping;
import dev.spoor.sink.jdbc.Origin;
import dev.spoor.sink.jdbc.TargetTable;
import dev.spoor.sink.jdbc.Writes.RowWrite;
import dev.spoor.sink.jdbc.plain.SqlText.Slot;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts together the statements on one target table, and their parts. */
public final class Statements {
    private final Mapping mapping;
    private final SqlText text;
    private final String table;
    private final Slot[] slots;
    private final int[] writable;
    private final int[] key;
    private final Row deletedMarks;

    Statements(Mapping mapping, SqlText text) {
        this.mapping = mapping;
        this.text = text;
        this.table = mapping.target().quoted();
        this.slots = new Slot[mapping.table().columns().size()];
        for (int column : mapping.written()) {
            Column source = mapping.source(column);
            slots[column] = text.slot(Stored.field(mapping.target(), source.name()), source.type());
        }
        this.writable = notGenerated(mapping.written());
        this.key = mapping.isKeyless() ? notGenerated(mapping.key()) : mapping.key();
        this.deletedMarks = mapping.deletedMarks();
    }

    /** Adds a further condition, which keeps to the rows of an origin. */
    public static void andFrom(SqlText text, TargetTable table, @Nullable Origin origin) throws SQLException {
        if (origin != null) {
            text.add(" AND ")
                    .slot(Stored.field(table, origin.column()), ColumnType.builtIn(LogicalType.TEXT, "text"))
                    .equal(Row.of(origin.value()), 0, true);
        }
    }

    public Slot slot(int column) {
        return slots[column];
    }

    public String name(int column) {
        return slots[column].field().quoted();
    }

    /** The written columns, less those that the target computes. */
    public int[] writable() {
        return writable;
    }

    /** Those of them that the row has a value for. */
    public int[] present(Row row) {
        return row.hasAll(writable) ? writable : notGenerated(mapping.present(row));
    }

    /** The columns that find a row. */
    public int[] key() {
        return key;
    }

    public String names(int[] columns) {
        return Arrays.stream(columns).mapToObj(this::name).collect(Collectors.joining(", "));
    }

    public String insertInto(int[] columns) {
        return "INSERT INTO " + table + " (" + names(columns) + ") ";
    }

    /** The statement for the write, to whose condition more can be added. An insert does not look for its key. */
    public void compose(RowWrite write) throws SQLException {
        switch (write.kind()) {
            case INSERT, INSERT_NEW -> insert(write.row());
            case UPDATE -> {
                update(write.locator(), write.row());
                finds(write.locator());
            }
            case DELETE -> {
                delete();
                finds(write.locator());
            }
        }
    }

    public void insert(Row row) throws SQLException {
        int[] columns = present(row);
        text.begin(insertInto(columns)).add("VALUES (");
        values(row, columns);
        text.add(")");
    }

    /** Begins an update, up to its WHERE. */
    private void update(Row locator, Row row) throws SQLException {
        text.begin("UPDATE ").add(table);
        set(row, !mapping.isKeyless() && writable.length > key.length && locator.matches(row, key));
    }

    /** Begins a delete, up to its WHERE. */
    public void delete() {
        text.begin("DELETE FROM ").add(table).add(" WHERE ");
    }

    /** Begins a query, up to its WHERE. */
    public void select(int[] columns) {
        text.begin(Arrays.stream(columns)
                .mapToObj(column -> slots[column].selected())
                .collect(Collectors.joining(", ", "SELECT ", " FROM " + table + " WHERE ")));
    }

    void markAll(Row marks, @Nullable Origin origin) throws SQLException {
        text.begin("UPDATE ").add(table);
        set(marks, false);
        text.add("1 = 1");
        andNotDeleted();
        andFrom(text, mapping.target(), origin);
    }

    public void values(Row row, int[] columns) throws SQLException {
        for (int i = 0; i < columns.length; i++) {
            if (i > 0) {
                text.add(",");
            }
            value(row, columns[i]);
        }
    }

    /** Adds the condition that finds the locator's row, or in a keyless table all that are the same. */
    public void finds(Row locator) throws SQLException {
        for (int i = 0; i < key.length; i++) {
            if (i > 0) {
                text.add(" AND ");
            }
            if (locator.length(key[i]) < 0) {
                text.add(name(key[i])).add(" IS NULL");
            } else {
                slots[key[i]].equal(locator, key[i], mapping.isKeyless());
            }
        }
        if (mapping.isKeyless()) {
            andNotDeleted();
        }
    }

    public void andNotDeleted() throws SQLException {
        for (int column : writable) {
            if (!deletedMarks.isAbsent(column)) {
                text.add(" AND (" + name(column) + " IS NULL OR " + name(column) + " <> ");
                value(deletedMarks, column);
                text.add(")");
            }
        }
    }

    /** Some servers make a number or the time of day of a NULL where there can be none. */
    public void requireNullable(int column) throws SQLException {
        Field field = slots[column].field();
        if (!field.column().nullable()) {
            throw field.refusal("is NOT NULL, and the value is NULL");
        }
    }

    private void value(Row row, int column) throws SQLException {
        if (row.isNull(column)) {
            requireNullable(column);
            text.addNull(slots[column].field());
        } else {
            slots[column].value(row, column);
        }
    }

    /** A timestamp is always set, if only to itself, since it may be ON UPDATE CURRENT_TIMESTAMP. */
    private void set(Row row, boolean keyStays) throws SQLException {
        String lead = " SET ";
        for (int column : writable) {
            LogicalType type = slots[column].field().type().logical();
            boolean needless = row.isAbsent(column)
                    ? type != LogicalType.TIMESTAMP && type != LogicalType.TIMESTAMP_WITH_ZONE
                    : keyStays && type.isExactNumber() && mapping.isInKey(column);
            if (!needless) {
                text.add(lead).add(name(column)).add(" = ");
                lead = ", ";
                if (row.isAbsent(column)) {
                    text.add(name(column));
                } else {
                    value(row, column);
                }
            }
        }
        if (lead.equals(" SET ")) {
            text.add(lead).add(name(writable[0])).add(" = ").add(name(writable[0]));
        }
        text.add(" WHERE ");
    }

    private int[] notGenerated(int[] columns) {
        return Arrays.stream(columns)
                .filter(column -> !slots[column].field().column().isGenerated())
                .toArray();
    }
}
