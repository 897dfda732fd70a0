package dev.spoor.change;

/**
 * What a bookmark knows of one table that was copied.
 *
 * @param current whether the sink's table is right as of the bookmark's position; if not, it awaits a new copy
 * @param note what the source wants to know about the table when it resumes; opaque to all others
 */
public record TableMark(boolean current, String note) {
    public TableMark outdated() {
        return new TableMark(false, note);
    }
}
