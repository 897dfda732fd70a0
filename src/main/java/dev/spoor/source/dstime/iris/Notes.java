package dev.spoor.source.dstime.iris;

import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What Spoor keeps of one class in its global on the source. A missing note is the empty string. */
record Notes(Functions functions, String className) {
    /** The subscription that takes the class's markers. */
    static final String OWNER = "owner";

    /** Random, and gone once markers may be. */
    static final String TOKEN = "token";

    /** Set once rows have changed without markers. The function claimMarkers sets it too. */
    static final String LOST = "lost";

    /** Set from a copy until its {@link RollCall} is over. */
    static final String ROLL_CALL = "rollCall";

    /** By id, the number of the latest claim, a blank, and the marker's code. */
    static final String PENDING = "pending";

    /** By id: see {@link Witnesses}. */
    static final String WITNESS = "witness";

    private static final String STATE = "state";

    String state(String name) throws SQLException {
        return get(STATE, name);
    }

    void setState(String name, String value) throws SQLException {
        put(STATE, name, value);
    }

    String get(String kind, String name) throws SQLException {
        return functions.call("getNote", className, kind, name);
    }

    void put(String kind, String name, String value) throws SQLException {
        functions.call("putNote", className, kind, name, value);
    }

    void clear(String kind) throws SQLException {
        put(kind, "", "");
    }

    /** In the order of their names. */
    Map<String, String> list(String kind, String after, int most) throws SQLException {
        List<String> parts = functions.list("listNotes", className, kind, after, most);
        Map<String, String> notes = new LinkedHashMap<>();
        for (int i = 0; i < parts.size(); i += 2) {
            if (i + 1 == parts.size() || !parts.get(i + 1).matches("\\d+ \\d+")) {
                throw Functions.unfitId();
            }
            notes.put(parts.get(i), parts.get(i + 1));
        }
        return notes;
    }

    static int codeOf(String pending) {
        return Integer.parseInt(pending.substring(pending.indexOf(' ') + 1));
    }

    /** Forgets the class's table. The token goes first, so that a crash leaves none that vouches for what is gone. */
    void forgetTable() throws SQLException {
        setState(TOKEN, "");
        setState(LOST, "");
        setState(ROLL_CALL, "");
        clear(PENDING);
        clear(WITNESS);
    }
}
