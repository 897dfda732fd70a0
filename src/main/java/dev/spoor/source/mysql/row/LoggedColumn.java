package dev.spoor.source.mysql.row;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A column as a table map has it. The map's optional parts fill it in, one after the other. */
final class LoggedColumn {
    private static final int SIGNS = 1;
    private static final int USUAL_COLLATION = 2;
    private static final int COLLATIONS = 3;
    private static final int NAMES = 4;
    private static final int SET_LABELS = 5;
    private static final int ENUM_LABELS = 6;
    private static final int USUAL_LABEL_COLLATION = 10;
    private static final int LABEL_COLLATIONS = 11;

    final Storage storage;
    final List<byte[]> labels = new ArrayList<>();

    /** Empty unless binlog_row_metadata was FULL. */
    String name = "";

    boolean unsigned;
    int collation;

    private LoggedColumn(Storage storage) {
        this.storage = storage;
    }

    /** Reads what follows the table's name. Null if a column has an unknown type. */
    static @Nullable List<LoggedColumn> readAll(Input in, boolean mariaDb) {
        byte[] types = in.take(in.packed());
        Input details = new Input(in.take(in.packed()), 0);
        List<LoggedColumn> columns = new ArrayList<>();
        for (byte type : types) {
            Storage storage = Storage.read(type & 0xff, details);
            if (storage == null) {
                return null;
            }
            columns.add(new LoggedColumn(storage));
        }
        in.skip((types.length + 7) / 8);
        List<LoggedColumn> texts = those(columns, storage -> switch (storage.type()) {
            case Storage.CHAR, Storage.VARCHAR, Storage.BLOB -> true;
            case Storage.GEOMETRY -> mariaDb;
            default -> false;
        });
        List<LoggedColumn> labelled =
                those(columns, storage -> storage.type() == Storage.ENUM || storage.type() == Storage.SET);
        while (in.hasMore()) {
            int kind = in.next();
            Input part = new Input(in.take(in.packed()), 0);
            switch (kind) {
                case SIGNS -> readSigns(part, those(columns, LoggedColumn::hasSign));
                case USUAL_COLLATION -> readUsualCollation(part, texts);
                case USUAL_LABEL_COLLATION -> readUsualCollation(part, labelled);
                case COLLATIONS -> texts.forEach(column -> column.collation = part.packed());
                case LABEL_COLLATIONS -> labelled.forEach(column -> column.collation = part.packed());
                case NAMES -> columns.forEach(column -> column.name = part.name());
                case SET_LABELS -> readLabels(part, those(columns, storage -> storage.type() == Storage.SET));
                case ENUM_LABELS -> readLabels(part, those(columns, storage -> storage.type() == Storage.ENUM));
                default -> {
                    // Keys, kinds of geometry and visibility do not change how a value is stored.
                }
            }
        }
        return columns;
    }

    private static boolean hasSign(Storage storage) {
        return switch (storage.type()) {
            case Storage.FLOAT, Storage.DOUBLE, Storage.DECIMAL, Storage.YEAR -> true;
            default -> storage.integerSize() > 0;
        };
    }

    private static void readSigns(Input in, List<LoggedColumn> numbers) {
        for (int i = 0; i < numbers.size() && i / 8 < in.bytes.length; i++) {
            numbers.get(i).unsigned = (in.bytes[i / 8] & (0x80 >> (i % 8))) != 0;
        }
    }

    /** The most common one, and then the columns that have another. */
    private static void readUsualCollation(Input in, List<LoggedColumn> columns) {
        int usual = in.packed();
        columns.forEach(column -> column.collation = usual);
        while (in.hasMore()) {
            LoggedColumn other = columns.get(in.packed());
            other.collation = in.packed();
        }
    }

    private static void readLabels(Input in, List<LoggedColumn> columns) {
        for (LoggedColumn column : columns) {
            for (int left = in.packed(); left > 0; left--) {
                column.labels.add(in.take(in.packed()));
            }
        }
    }

    private static List<LoggedColumn> those(List<LoggedColumn> columns, Predicate<Storage> test) {
        return columns.stream().filter(column -> test.test(column.storage)).toList();
    }
}
