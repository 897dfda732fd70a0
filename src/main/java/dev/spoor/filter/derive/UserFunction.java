package dev.spoor.filter.derive;

import com.datamirror.ts.derivedexpressionmanager.DEUserExitIF;
import com.datamirror.ts.derivedexpressionmanager.UserExitInvalidArgumentException;
import com.datamirror.ts.derivedexpressionmanager.UserExitInvokeException;
import dev.spoor.change.Journal;
import dev.spoor.change.OneLine;
import dev.spoor.change.Row;
import dev.spoor.change.SpoorException;
import dev.spoor.change.Table;
import dev.spoor.compile.CompiledClasses;
import dev.spoor.compile.UserClasses;
import dev.spoor.filter.FilterContext;
import dev.spoor.filter.builtin.Options;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link DEUserExitIF} with its arguments. It is never called with a value that the log left out. */
final class UserFunction implements Formula {
    private final String filter;
    private final String name;
    private final List<Formula> arguments;
    private final DEUserExitIF function;

    UserFunction(Options options, FilterContext context) {
        filter = options.filter();
        name = options.required("function", "com.example.Initials");
        arguments = Arguments.of(options);
        Class<?> type = UserClasses.find(name, context.home(), context.classLoader())
                .orElseThrow(() ->
                        options.wrong(UserClasses.missing(name, context.home()).getMessage()));
        if (!DEUserExitIF.class.isAssignableFrom(type)) {
            throw options.wrong(
                    "The class " + name + " is no function. Let it implement " + DEUserExitIF.class.getName() + ".");
        }
        function = (DEUserExitIF) CompiledClasses.instantiate(type, "filter " + filter);
    }

    @Override
    public Bound on(Table table) {
        List<Bound> bound = arguments.stream().map(each -> each.on(table)).toList();
        return new Bound() {
            @Override
            public int[] inputs() {
                return bound.stream()
                        .flatMapToInt(each -> Arrays.stream(each.inputs()))
                        .toArray();
            }

            @Override
            public @Nullable Object valueOf(Row image, Journal journal, boolean old) {
                @Nullable Object[] values = new Object[bound.size()];
                for (int i = 0; i < values.length; i++) {
                    values[i] = bound.get(i).valueOf(image, journal, old);
                    if (UNKNOWN.equals(values[i])) {
                        return UNKNOWN;
                    }
                }
                return invoke(values, table);
            }
        };
    }

    @Override
    public boolean isRepeatable() {
        return arguments.stream().allMatch(Formula::isRepeatable);
    }

    private @Nullable Object invoke(@Nullable Object[] values, Table table) {
        try {
            return function.invoke(values);
        } catch (UserExitInvalidArgumentException | UserExitInvokeException failure) {
            throw new SpoorException(
                    SpoorException.Kind.STOPPED,
                    "filter " + filter + ": " + name + " refused a row of " + table + " ("
                            + OneLine.of(String.valueOf(failure.getMessage()))
                            + "). Mend it or its arguments, and run again.",
                    failure);
        }
    }

    @Override
    public String toString() {
        return name + arguments;
    }
}
