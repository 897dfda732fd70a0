package dev.spoor.source.dstime.iris.simulator;

import java.util.Iterator;
import java.util.List;

/** A dynamic query's result inside the server, which reads a row only when it is asked for one. */
final class Cursor {
    private final Iterator<List<String>> rows;
    private List<String> current = List.of();
    private int code;

    Cursor(Job job, String query) {
        Iterator<List<String>> found = List.<List<String>>of().iterator();
        try {
            SqlText text = new SqlText(query, List.of());
            text.tokens().expect("SELECT");
            found = new Select(job, text).rows();
        } catch (SqlError failure) {
            code = -failure.code();
        }
        rows = found;
    }

    Object member(String name, List<String> arguments) {
        return switch (name) {
            case "%Next" -> next() ? 1 : 0;
            case "%GetData" -> current.get(Integer.parseInt(arguments.get(0)) - 1);
            case "%SQLCODE" -> code;
            default -> throw new SqlError(SqlError.FATAL, "<METHOD DOES NOT EXIST> " + name);
        };
    }

    private boolean next() {
        if (rows.hasNext()) {
            current = rows.next();
            return true;
        }
        code = code < 0 ? code : 100;
        return false;
    }
}
