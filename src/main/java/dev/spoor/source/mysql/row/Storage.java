package dev.spoor.source.mysql.row;

import dev.spoor.mysql.Attribute;
import dev.spoor.mysql.NativeType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How the log stores a column's values.
 *
 * @param type the protocol's number for it
 * @param size by type: the most bytes of a string, the bytes of a blob's length, bits, or a number's or a second's digits
 * @param scale of a decimal
 */
record Storage(int type, int size, int scale, boolean compressed) {
    static final int TINY = 1;
    static final int SHORT = 2;
    static final int INT = 3;
    static final int FLOAT = 4;
    static final int DOUBLE = 5;
    static final int OLD_TIMESTAMP = 7;
    static final int BIG = 8;
    static final int MEDIUM = 9;
    static final int DATE = 10;
    static final int OLD_TIME = 11;
    static final int OLD_DATETIME = 12;
    static final int YEAR = 13;
    static final int VARCHAR = 15;
    static final int BIT = 16;
    static final int TIMESTAMP = 17;
    static final int DATETIME = 18;
    static final int TIME = 19;
    static final int COMPRESSED_BLOB = 140;
    static final int COMPRESSED_VARCHAR = 141;
    static final int JSON = 245;
    static final int DECIMAL = 246;
    static final int ENUM = 247;
    static final int SET = 248;
    static final int BLOB = 252;
    static final int VAR_STRING = 253;
    static final int CHAR = 254;
    static final int GEOMETRY = 255;

    private Storage(int type, int size) {
        this(type, size, 0, false);
    }

    /** Reads a type's details in a table map. Null for an unknown type, after which no more can be read. */
    static @Nullable Storage read(int type, Input details) {
        return switch (type) {
            case TINY, SHORT, MEDIUM, INT, BIG, YEAR, DATE, OLD_TIME, OLD_DATETIME, OLD_TIMESTAMP ->
                new Storage(type, 0);
            case FLOAT, DOUBLE, TIME, DATETIME, TIMESTAMP, BLOB, JSON, GEOMETRY -> new Storage(type, details.next());
            case DECIMAL -> new Storage(type, details.next(), details.next(), false);
            case BIT -> new Storage(type, details.next() + 8 * details.next());
            case VARCHAR -> new Storage(type, details.length(2));
            case COMPRESSED_VARCHAR -> new Storage(VARCHAR, details.length(2) - 1, 0, true);
            case COMPRESSED_BLOB -> new Storage(BLOB, details.next(), 0, true);
            case CHAR -> {
                // The true type, in which two bits are borrowed for the top of the size.
                int first = details.next();
                yield new Storage(first | 0x30, ((~first & 0x30) << 4) | details.next());
            }
            default -> null;
        };
    }

    /** What the log has for a column of the catalog, compression aside. Null for an unknown type. */
    static @Nullable Storage of(Attribute attribute, int bytesInCharacter) {
        NativeType type = attribute.type();
        int size = type.size(0);
        boolean old = attribute.oldFormat();
        int setBytes = (type.labels().size() + 7) / 8;
        return switch (type.name()) {
            case "tinyint" -> new Storage(TINY, 0);
            case "smallint" -> new Storage(SHORT, 0);
            case "mediumint" -> new Storage(MEDIUM, 0);
            case "int" -> new Storage(INT, 0);
            case "bigint" -> new Storage(BIG, 0);
            case "decimal" -> new Storage(DECIMAL, size, type.size(1), false);
            case "float" -> new Storage(FLOAT, Float.BYTES);
            case "double" -> new Storage(DOUBLE, Double.BYTES);
            case "bit" -> new Storage(BIT, size);
            case "year" -> new Storage(YEAR, 0);
            case "date" -> new Storage(DATE, 0);
            case "time" -> new Storage(old ? OLD_TIME : TIME, size);
            case "datetime" -> new Storage(old ? OLD_DATETIME : DATETIME, size);
            case "timestamp" -> new Storage(old ? OLD_TIMESTAMP : TIMESTAMP, size);
            case "char", "binary" -> new Storage(CHAR, size * bytesInCharacter);
            case "varchar", "varbinary" -> new Storage(VARCHAR, size * bytesInCharacter);
            case "tinytext", "tinyblob" -> new Storage(BLOB, 1);
            case "text", "blob" -> new Storage(BLOB, 2);
            case "mediumtext", "mediumblob" -> new Storage(BLOB, 3);
            case "longtext", "longblob" -> new Storage(BLOB, 4);
            case "enum" -> new Storage(ENUM, type.labels().size() < 256 ? 1 : 2);
            case "set" -> new Storage(SET, setBytes > 4 ? 8 : setBytes);
            case "json" -> new Storage(JSON, 4);
            case "uuid", "inet6" -> new Storage(CHAR, 16);
            case "inet4" -> new Storage(CHAR, 4);
            default -> type.isSpatial() ? new Storage(GEOMETRY, 4) : null;
        };
    }

    /** Whether it holds the same values: a table may be rebuilt with compression, or with times in the new form. */
    boolean isLike(@Nullable Storage other) {
        return other != null && Objects.equals(plain(), other.plain());
    }

    private Storage plain() {
        int modern = switch (type) {
            case OLD_TIME -> TIME;
            case OLD_DATETIME -> DATETIME;
            case OLD_TIMESTAMP -> TIMESTAMP;
            default -> type;
        };
        return new Storage(modern, size, scale, false);
    }

    /** The bytes of the length before each value, in a type that has one. */
    int lengthSize() {
        if (type == CHAR || type == VARCHAR) {
            return size + (compressed ? 1 : 0) < 256 ? 1 : 2;
        }
        return size;
    }

    /** The bytes of an integer; 0 for any other type. */
    int integerSize() {
        return switch (type) {
            case TINY -> 1;
            case SHORT -> 2;
            case MEDIUM -> 3;
            case INT -> 4;
            case BIG -> 8;
            default -> 0;
        };
    }
}
