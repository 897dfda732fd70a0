package dev.spoor.camel;

import dev.spoor.filter.builtin.Options;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.NoSuchLanguageException;
import org.apache.camel.Predicate;
import org.apache.camel.spi.Language;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * The predicate of {@code where}. In the Simple language, each plain {@code ${body[NAME]}} is read ahead: so it is
 * checked at the start, compared exactly, and spared Camel's slow look-up by reflection.
 */
final class FilterExpression {
    private static final String SIMPLE = "simple";
    private static final String PROPERTY = "CamelCdcColumn";
    private static final Pattern COLUMN = Pattern.compile("\\$\\{body\\[(['\"]?)([^\\]$]+)\\1\\]\\}");
    private static final Pattern FRACTION = Pattern.compile("\\d\\.\\d");

    private final String language;
    private final String text;
    private final List<String> columns;
    private final List<String> properties;
    private final boolean hasFraction;
    private final Predicate predicate;

    FilterExpression(CamelContext camel, Options options) {
        language = options.text("language").orElse(SIMPLE);
        text = options.required("keep", "${body[status]} != 'draft'");
        if (isSimple() && !text.contains("{")) {
            throw options.wrong("keep reads no column. Write one as ${body[NAME]}, as in ${body[status]} != 'draft'.");
        }
        columns = COLUMN.matcher(isSimple() ? text : "")
                .results()
                .map(column -> column.group(2))
                .distinct()
                .toList();
        properties =
                IntStream.range(0, columns.size()).mapToObj(i -> PROPERTY + i).toList();
        hasFraction = FRACTION.matcher(text).find();
        FilterNumber.introduceTo(camel);
        FilterDigits.introduceTo(camel);
        FilterMoment.introduceTo(camel);
        try {
            Language parser = camel.resolveLanguage(language);
            // First as it was written, so that an error quotes that.
            Predicate written = parser.createPredicate(text);
            predicate = columns.isEmpty()
                    ? written
                    : parser.createPredicate(COLUMN.matcher(text)
                            .replaceAll(column ->
                                    "\\${exchangeProperty." + properties.get(columns.indexOf(column.group(2))) + "}"));
            predicate.initPredicate(camel);
        } catch (NoSuchLanguageException failure) {
            throw options.wrong(
                    "There is no language " + language + ". Put its Camel jar on the class path, or mend language.");
        } catch (RuntimeException failure) {
            throw options.wrong("keep is no " + language + " expression. Mend it: " + failure.getMessage());
        }
    }

    /** The columns that are read ahead. */
    List<String> columns() {
        return columns;
    }

    /** Whether nothing but those decides it. */
    boolean readsOnlyThose() {
        return isSimple() && !COLUMN.matcher(text).replaceAll("").contains("{");
    }

    boolean mentions(String header) {
        return Strings.CI.contains(text, header);
    }

    /** Whether it holds for a message whose body is the row. */
    boolean holds(Exchange exchange, FilterRow row) {
        for (int i = 0; i < columns.size(); i++) {
            exchange.setProperty(properties.get(i), comparable(row.get(columns.get(i))));
        }
        return predicate.matches(exchange);
    }

    /** Whole numbers stay as they are while they meet no fraction, since Simple can also calculate with those. */
    private @Nullable Object comparable(@Nullable Object value) {
        if (value instanceof Temporal) {
            return Objects.requireNonNullElse(FilterMoment.of(value), value);
        }
        if (value instanceof String digits && NumberUtils.isParsable(digits)) {
            return Objects.requireNonNullElse(FilterDigits.of(value), value);
        }
        boolean whole = value instanceof Long || value instanceof Integer || value instanceof Short;
        return (value instanceof Number number && (hasFraction || !whole))
                ? Objects.<Object>requireNonNullElse(FilterNumber.of(number), number)
                : value;
    }

    private boolean isSimple() {
        return language.equals(SIMPLE);
    }

    @Override
    public String toString() {
        return language + " " + text;
    }
}
