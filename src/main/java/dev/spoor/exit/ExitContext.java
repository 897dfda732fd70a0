package dev.spoor.exit;

import dev.spoor.change.SpoorException;
import java.sql.Connection;
import java.util.Map;

/** What an open exit can use. */
public interface ExitContext {
    String subscription();

    /** The step's option {@code parameter}; empty if it has none. */
    String parameter();

    /** Writes to the event log. Any thread may call it. */
    void log(String message);

    /**
     * The sink's own connection, in its open transaction. It works while the exit is being opened or fired; each statement
     * first writes the changes that wait. It refuses to commit or roll back, and closing it does nothing.
     *
     * @throws SpoorException if the sink is no database
     */
    Connection connection();

    /** The sink's database, for its procedures. Fails as {@link #connection} does. */
    Procedures procedures();

    /** One map for all exits of the sink, which is new whenever they are opened. */
    Map<Object, Object> shared();
}
