package dev.spoor.cli;

import dev.spoor.compile.CompiledClasses;
import dev.spoor.compile.JavaSource;
import dev.spoor.testing.Unchecked;
import java.util.List;

/** Compiles Java statements from the docs as the body of a method, and calls it. */
final class Snippet {
    private static final String CLASS = """
            import static org.assertj.core.api.Assertions.assertThat;
            import dev.spoor.change.*;
            import dev.spoor.filter.*;
            import dev.spoor.trial.Note;
            import dev.spoor.trial.Trial;
            import dev.spoor.verify.*;
            import java.util.*;
            public class Statements {
                public static void run(%s) throws Exception {
                    %s
                }
            }""";

    private Snippet() {}

    static void run(String parameters, String statements, Object... arguments) {
        JavaSource source = new JavaSource("Statements.java", CLASS.formatted(parameters, statements));
        Class<?> type = CompiledClasses.of("docs", List.of(source), List.of(), Snippet.class.getClassLoader())
                .topLevelOf(source)
                .get(0);
        Unchecked.run(() -> type.getDeclaredMethods()[0].invoke(null, arguments));
    }
}
