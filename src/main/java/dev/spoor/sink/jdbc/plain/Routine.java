package dev.spoor.sink.jdbc.plain;

import dev.spoor.change.ColumnType;
import dev.spoor.change.LogicalType;
import dev.spoor.change.SpoorException;
import dev.spoor.change.UnfitValue;
import dev.spoor.change.Values;
import dev.spoor.jdbc.Sql;
import dev.spoor.sink.Procedure;
import dev.spoor.sink.jdbc.Lending;
import java.sql.CallableStatement;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stored procedure, called through JDBC. Its first two parameters are the result and the message. */
public final class Routine implements Procedure {
    private static final int FIRST_ARGUMENT = 2;
    private static final String SIGNATURE = "(OUT result INT, OUT returnMsg VARCHAR(2000), ...)";

    /** A parameter, with the neutral type of its values and its code in {@link java.sql.Types}. */
    public record Declared(Parameter parameter, ColumnType type, int jdbcType) {
        boolean comesOut() {
            return parameter.direction() != Direction.IN;
        }
    }

    private final String call;
    private final List<Declared> all;

    /** Refuses one that does not begin with a result and a message. */
    public Routine(String name, String quoted, List<Declared> all) {
        if (all.size() < FIRST_ARGUMENT
                || !all.get(0).type.logical().isExactNumber()
                || all.get(1).type.logical() != LogicalType.TEXT
                || !all.stream()
                        .limit(FIRST_ARGUMENT)
                        .allMatch(each ->
                                each.comesOut() && !each.parameter.name().contains("$"))) {
            throw SpoorException.misconfigured(name + " has the wrong signature. Declare it as " + name + SIGNATURE
                    + ": first a number and a text that come out.");
        }
        this.call = "{call " + quoted + "(?" + ", ?".repeat(all.size() - 1) + ")}";
        this.all = all;
    }

    /** The one or two parts of a name as SQL has it. Each that is not in quotes goes through the function. */
    public static List<String> partsOf(String name, UnaryOperator<String> bare) {
        String part = "([\\p{L}_][\\p{L}\\d_$]*|(?:\"[^\"]+\")+|(?:`[^`]+`)+)";
        Matcher parts = Pattern.compile("(?:" + part + "\\.)?" + part).matcher(name);
        if (!parts.matches()) {
            throw missing(name);
        }
        return Stream.of(parts.group(1), parts.group(2))
                .filter(Objects::nonNull)
                .map(each -> {
                    String quote = each.substring(0, 1);
                    return "\"`".contains(quote)
                            ? each.substring(1, each.length() - 1).replace(quote + quote, quote)
                            : bare.apply(each);
                })
                .toList();
    }

    public static SpoorException missing(String name) {
        return SpoorException.misconfigured("The target has no procedure " + name + " that this user may run. Create it"
                + " there as " + name + SIGNATURE + " and grant EXECUTE on it, or write its name as SCHEMA.NAME, with"
                + " quotes where SQL needs them.");
    }

    @Override
    public List<Parameter> parameters() {
        return all.stream().skip(FIRST_ARGUMENT).map(Declared::parameter).toList();
    }

    public Lending.Answer call(Sql sql, List<@Nullable String> arguments) throws SQLException {
        try (CallableStatement statement = sql.connection().prepareCall(call)) {
            List<@Nullable Object> given = new ArrayList<>();
            for (int place = 0; place < all.size(); place++) {
                Declared each = all.get(place);
                given.add(place < FIRST_ARGUMENT ? null : objectFor(each, arguments.get(place - FIRST_ARGUMENT)));
                if (each.comesOut()) {
                    statement.registerOutParameter(place + 1, each.jdbcType);
                }
                if (each.parameter.direction() != Direction.OUT) {
                    Binding.bind(statement, place + 1, each.jdbcType, given.get(place));
                }
            }
            statement.execute();
            Map<Integer, @Nullable String> changed = new HashMap<>();
            for (int place = FIRST_ARGUMENT; place < all.size(); place++) {
                Declared each = all.get(place);
                if (each.comesOut()) {
                    String out = Binding.read(statement, place + 1, each.type);
                    if (!Objects.deepEquals(
                            given.get(place), out == null ? null : Values.decode(each.type.logical(), out))) {
                        changed.put(place - FIRST_ARGUMENT, out);
                    }
                }
            }
            return new Lending.Answer(
                    Objects.toString(statement.getString(1), "0"),
                    Objects.toString(statement.getString(2), ""),
                    changed);
        }
    }

    /** A value that the parameter rounded would come back as if the procedure had changed it. */
    private static @Nullable Object objectFor(Declared declared, @Nullable String text) throws SQLException {
        try {
            return text == null ? null : Binding.objectFor(declared.type, typeOf(text, declared.type), text);
        } catch (UnfitValue unfit) {
            throw new SQLDataException(
                    "its parameter " + declared.parameter.name() + " is " + declared.parameter.type()
                            + ", and would cut, round or change the value. Give it a wider type, or a text's",
                    "22000",
                    unfit);
        }
    }

    /** An argument is only a text, and counts as of the parameter's type unless it looks like one that needs converting. */
    private static ColumnType typeOf(String text, ColumnType parameter) {
        LogicalType wanted = parameter.logical();
        LogicalType type = wanted;
        if (wanted.isExactNumber() && (text.equals("t") || text.equals("f"))) {
            type = LogicalType.BOOLEAN;
        } else if (wanted == LogicalType.BOOLEAN) {
            type = LogicalType.OTHER;
        } else if (wanted == LogicalType.TIMESTAMP && text.endsWith("+00")) {
            type = LogicalType.TIMESTAMP_WITH_ZONE;
        } else if (wanted == LogicalType.TIMESTAMP || (wanted == LogicalType.BINARY && !text.startsWith("\\x"))) {
            type = LogicalType.OTHER;
        }
        return type == wanted ? parameter : ColumnType.builtIn(type, "");
    }
}
