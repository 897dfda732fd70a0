package dev.spoor.filter.script.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.spoor.change.ColumnType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.DateTimeException;
import java.time.temporal.Temporal;
import java.util.HexFormat;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;

/** Writes a value in the text form of rows, and refuses one that its column would cut, round or reject. */
public final class ValueText {
    private static final Set<String> NO_NUMBERS = Set.of("NaN", "Infinity", "-Infinity");

    /** From here on, JavaScript's numbers skip whole numbers. */
    private static final double FIRST_INEXACT = 0x1p53;

    private ValueText() {}

    /** Throws a {@link Misuse} whose message goes on from "The value". */
    public static String of(ColumnType type, Object value) {
        try {
            return switch (type.logical()) {
                case BOOLEAN -> bool(text(value));
                case SMALLINT -> Short.toString(exact(value).shortValueExact());
                case INTEGER -> Integer.toString(exact(value).intValueExact());
                case BIGINT -> Long.toString(exact(value).longValueExact());
                case DECIMAL -> NO_NUMBERS.contains(text(value)) ? text(value) : decimal(type, exact(value));
                case REAL -> floating(text(value), Float.valueOf(text(value)));
                case DOUBLE -> floating(text(value), Double.valueOf(text(value)));
                case TEXT -> fitting(type, text(value));
                case BINARY -> "\\x" + HexFormat.of().formatHex(bytes(value));
                case DATE, TIME, TIMESTAMP, TIMESTAMP_WITH_ZONE -> TimeText.of(type, value);
                case UUID -> uuid(text(value));
                case JSON -> Json.checked(text(value));
                case OTHER -> text(value);
            };
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException quotesTheValue) {
            throw new Misuse("is no " + type.declaration() + ".");
        }
    }

    static String text(Object value) {
        String text;
        if (value instanceof byte[] bytes) {
            text = utf8(bytes);
        } else if (value instanceof BigDecimal number) {
            text = number.toPlainString();
        } else if (value instanceof Double || value instanceof Float) {
            text = plain((Number) value);
        } else if (value instanceof CharSequence
                || value instanceof Number
                || value instanceof Boolean
                || value instanceof Character
                || value instanceof UUID
                || value instanceof Temporal
                || value instanceof java.util.Date) {
            text = value.toString();
        } else {
            throw new Misuse("is an object or an array. Make text of it, as JSON.stringify does.");
        }
        if (text.codePoints().anyMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE)) {
            throw new Misuse("holds a zero character, or half of a character that was cut in two.");
        }
        return text;
    }

    private static byte[] bytes(Object value) {
        return value instanceof byte[] bytes ? bytes : text(value).getBytes(UTF_8);
    }

    private static String utf8(byte[] bytes) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new Misuse("is bytes that are not UTF-8 text.");
        }
    }

    /** Without the ".0" that Java would add to a script's whole numbers. */
    private static String plain(Number number) {
        return Double.isFinite(number.doubleValue())
                ? new BigDecimal(number.toString()).stripTrailingZeros().toPlainString()
                : number.toString();
    }

    private static String bool(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "1" -> "t";
            case "false", "f", "0" -> "f";
            default -> throw new IllegalArgumentException();
        };
    }

    private static BigDecimal exact(Object value) {
        if (value instanceof Double number && Double.isFinite(number) && Math.abs(number) >= FIRST_INEXACT) {
            throw new Misuse("is too large for a JavaScript number to hold exactly."
                    + " Compute it with BigInt or java.math.BigDecimal.");
        }
        return new BigDecimal(text(value).strip());
    }

    private static String decimal(ColumnType type, BigDecimal number) {
        OptionalInt precision = SqlTypes.modifier(type, 0);
        if (precision.isEmpty()) {
            return number.toPlainString();
        }
        int scale = SqlTypes.modifier(type, 1).orElse(0);
        if (number.signum() != 0 && number.stripTrailingZeros().scale() > scale) {
            throw new Misuse("has more decimals than " + type.declaration() + " holds. Round it, as toFixed does.");
        }
        BigDecimal scaled = number.setScale(scale);
        if (scaled.precision() > precision.getAsInt()) {
            throw new Misuse("is too large for " + type.declaration() + ".");
        }
        return scaled.toPlainString();
    }

    private static String floating(String text, Number number) {
        if (!Double.isFinite(number.doubleValue()) && !NO_NUMBERS.contains(text)) {
            throw new ArithmeticException();
        }
        return plain(number);
    }

    private static String fitting(ColumnType type, String text) {
        if (text.codePointCount(0, text.length()) > SqlTypes.modifier(type, 0).orElse(Integer.MAX_VALUE)) {
            throw new Misuse("is too long for " + type.declaration() + ".");
        }
        return text;
    }

    private static String uuid(String text) {
        String canonical = UUID.fromString(text).toString();
        if (!canonical.equalsIgnoreCase(text)) {
            throw new IllegalArgumentException();
        }
        return canonical;
    }

    /** A class of its own, so that Jackson starts only when a script sets JSON. */
    private static final class Json {
        private static final ObjectReader READER =
                new ObjectMapper().reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

        static String checked(String text) {
            try {
                READER.forType(Object.class).readValue(text);
                return text;
            } catch (JsonProcessingException quotesTheValue) {
                throw new IllegalArgumentException(quotesTheValue);
            }
        }
    }
}
