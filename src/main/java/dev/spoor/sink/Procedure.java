package dev.spoor.sink;

import java.util.List;

/** A stored procedure or function, as its database's catalog has it. */
public interface Procedure {
    /** Whether values go in, come out, or both. */
    enum Direction {
        IN,
        OUT,
        INOUT
    }

    /** The type is as SQL has it. */
    record Parameter(String name, Direction direction, String type) {}

    /** Those after the result and the message. */
    List<Parameter> parameters();
}
