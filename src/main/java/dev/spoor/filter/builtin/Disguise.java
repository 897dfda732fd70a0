package dev.spoor.filter.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spoor.change.Column;
import dev.spoor.change.ColumnType;
import dev.spoor.change.Handling;
import dev.spoor.change.LogicalType;
import dev.spoor.change.Values;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** What {@code mask} makes of a value that is not NULL. */
sealed interface Disguise {
    ColumnType TEXT = ColumnType.builtIn(LogicalType.TEXT, "text");

    /** The new value for each of a column of this type; null for NULL. */
    Function<String, @Nullable String> valuesOf(ColumnType type);

    /** A column that can hold the new values. */
    Column fitted(Column column);

    /** Tells the sinks what was done to the column. */
    default Handling noted(Handling handling, Column column) {
        return handling.treated("mask " + column.name() + " " + this);
    }

    private static Column retyped(Column column, ColumnType type) {
        return new Column(column.name(), type, column.nullable(), null, column.mark());
    }

    /** {@code with=null}. */
    record Nothing() implements Disguise {
        @Override
        public Function<String, @Nullable String> valuesOf(ColumnType type) {
            return text -> null;
        }

        @Override
        public Column fitted(Column column) {
            boolean refusesNull = column.type().definitions().stream()
                    .anyMatch(type -> type.statement().contains("NOT NULL"));
            return new Column(column.name(), refusesNull ? TEXT : column.type(), true, null, column.mark());
        }

        @Override
        public String toString() {
            return "null";
        }
    }

    /** {@code with=constant}. */
    record Constant(String value) implements Disguise {
        @Override
        public Function<String, @Nullable String> valuesOf(ColumnType type) {
            return text -> value;
        }

        /** A number or a date stays one if the constant is one too. */
        @Override
        public Column fitted(Column column) {
            LogicalType logical = column.type().logical();
            Object typed =
                    logical.isExactNumber() || logical == LogicalType.DATE ? Values.decode(logical, value) : value;
            if (typed instanceof String || !typed.toString().equals(value) || value.contains("E")) {
                return retyped(column, TEXT);
            }
            return retyped(
                    column,
                    ColumnType.builtIn(
                            logical,
                            logical == LogicalType.DECIMAL
                                    ? "numeric"
                                    : column.type().structure()));
        }

        @Override
        public String toString() {
            return "constant " + value;
        }
    }

    /** {@code with=partial}: stars for all but the ends, and for all of a value that the ends would give away. */
    record Partial(int keepFirst, int keepLast) implements Disguise {
        @Override
        public Function<String, @Nullable String> valuesOf(ColumnType type) {
            UnaryOperator<String> unpadded = ValueText.unpadded(type);
            return text -> starred(unpadded.apply(text));
        }

        @Override
        public Column fitted(Column column) {
            boolean plainText = column.type().logical() == LogicalType.TEXT
                    && column.type().definitions().isEmpty();
            // An ENUM would not take the stars.
            return retyped(column, plainText ? column.type().withNative(null) : TEXT);
        }

        private String starred(String text) {
            int length = text.codePointCount(0, text.length());
            int hidden = length - keepFirst - keepLast;
            if (hidden <= 0) {
                return "*".repeat(length);
            }
            return text.substring(0, text.offsetByCodePoints(0, keepFirst))
                    + "*".repeat(hidden)
                    + text.substring(text.offsetByCodePoints(text.length(), -keepLast));
        }

        @Override
        public String toString() {
            return "partial " + keepFirst + " " + keepLast;
        }
    }

    /** {@code with=hash}: HMAC-SHA-256, in hexadecimal. No record, which would print its key. */
    final class Hash implements Disguise {
        private static final String ALGORITHM = "HmacSHA256";
        private static final int DIGITS_OF_A_SEAL = 16;

        private final Mac mac;

        Hash(String key) {
            try {
                mac = Mac.getInstance(ALGORITHM);
                mac.init(new SecretKeySpec(key.getBytes(UTF_8), ALGORITHM));
            } catch (GeneralSecurityException impossible) {
                throw new IllegalStateException("Every Java has " + ALGORITHM, impossible);
            }
        }

        @Override
        public Function<String, @Nullable String> valuesOf(ColumnType type) {
            UnaryOperator<String> plain = ValueText.of(type);
            return text -> hash(plain.apply(text));
        }

        @Override
        public Column fitted(Column column) {
            return retyped(column, TEXT);
        }

        /** The seal is the hash of a text that no value can have, so it tells no more of the key than the values do. */
        @Override
        public Handling noted(Handling handling, Column column) {
            return Disguise.super.noted(handling, column).sealed(hash("\0seal").substring(0, DIGITS_OF_A_SEAL));
        }

        private String hash(String text) {
            return HexFormat.of().formatHex(mac.doFinal(text.getBytes(UTF_8)));
        }

        @Override
        public String toString() {
            return "hash";
        }
    }
}
