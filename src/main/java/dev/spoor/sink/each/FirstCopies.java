package dev.spoor.sink.each;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Table;
import dev.spoor.change.TableMark;
import dev.spoor.sink.BookmarkFile;
import java.util.HashMap;
import java.util.Map;

/** The first copies that have begun, and that the bookmark does not know yet. Their rows may be out already. */
final class FirstCopies {
    private final BookmarkFile file;

    /** By the table's id. The note is the copy's. */
    private final Map<String, TableMark> begun = new HashMap<>();

    FirstCopies(BookmarkFile file) {
        this.file = file;
    }

    void open() {
        begun.putAll(file.open().tables());
    }

    /** A trail sends the very same copy again, with the same ids, so that one need not be undone. */
    boolean hasAnother(Table table, String copyId) {
        TableMark earlier = begun.get(table.id());
        return earlier != null && !earlier.note().equals(copyId);
    }

    void begin(Table table, String copyId) {
        begun.put(table.id(), new TableMark(copyId));
        file.commit(new Bookmark("", begun));
    }

    void endThoseIn(Bookmark committed) {
        if (begun.keySet().removeIf(committed.tables()::containsKey) && begun.isEmpty()) {
            file.forget();
        }
    }

    void forget() {
        file.forget();
    }
}
