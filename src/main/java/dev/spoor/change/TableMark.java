package dev.spoor.change;

/**
 * What a bookmark knows of one table that was copied.
 *
 * @param current whether the sink's table is right as of the bookmark's position; if not, it awaits a new copy
 * @param note what the source wants to know about the table when it resumes; opaque to all others
 * @param form what the route's filters had made of the table when it reached the sink; opaque to the source
 */
public record TableMark(boolean current, String note, String form) {
    private static final String AS_IT_ARRIVES = "*";

    /** For a table whose shape changes while its rows stay right: it needs no new copy, whatever its form is now. */
    public static TableMark reshaped(String note) {
        return new TableMark(true, note, AS_IT_ARRIVES);
    }

    public boolean isReshaped() {
        return form.equals(AS_IT_ARRIVES);
    }

    /** As a source makes it. */
    public TableMark(String note) {
        this(true, note, "");
    }

    public TableMark outdated() {
        return new TableMark(false, note, form);
    }

    public TableMark withForm(String other) {
        return new TableMark(current, note, other);
    }
}
