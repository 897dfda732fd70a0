package dev.spoor.source.dstime.iris;

import dev.spoor.jdbc.Database;
import dev.spoor.jdbc.Sql;
import dev.spoor.source.dstime.DstimeOptions.Keep;
import dev.spoor.source.dstime.iris.simulator.Simulator;
import dev.spoor.testing.Unchecked;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An IRIS namespace as a test's administrator reaches it: by SQL alone. */
public record Server(String url, String user, String password) {
    static final Keep KEEP = new Keep(Duration.ofMinutes(1), Duration.ZERO);

    public static Server of(Simulator simulator) {
        return new Server(simulator.url(), Simulator.ADMINISTRATOR, Simulator.PASSWORD);
    }

    Server as(String otherUser) {
        return new Server(url, otherUser, password);
    }

    Sql connect() {
        return new Sql(Unchecked.get(() -> new Database("test", url, user, password).connect(Map.of())));
    }

    public void sql(String... statements) {
        Sql session = connect();
        try {
            run(session, statements);
        } finally {
            Unchecked.run(session.connection()::close);
        }
    }

    static void run(Sql session, String... statements) {
        for (String statement : statements) {
            Unchecked.run(() -> session.execute(statement));
        }
    }

    /** Runs it as an SQL tool would: without its comments, and cut at each semicolon. */
    public void script(String script) {
        sql(Arrays.stream(script.replaceAll("(?m)^--.*", "").split(";", -1))
                .map(String::strip)
                .filter(statement -> !statement.isEmpty())
                .toArray(String[]::new));
    }

    /** With no tables it takes the default. */
    Pipeline pipeline(String name, String tables, @Nullable Keep keep) {
        return new Pipeline(Pipeline.options(name, url, user, password, tables, keep));
    }
}
