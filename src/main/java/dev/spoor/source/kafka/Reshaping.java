package dev.spoor.source.kafka;

import dev.spoor.change.Bookmark;
import dev.spoor.change.SchemaChange;
import dev.spoor.change.Table;
import dev.spoor.change.TableMark;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The schema changes that open a lane's attempt. The first lane alone follows one at a barrier, while all others wait
 * there; they then only take the new shape. Any lane may follow one that it infers, since doing that again does nothing.
 */
final class Reshaping {
    final List<SchemaChange> changes = new ArrayList<>();
    final Map<String, TableMark> marks = new HashMap<>();

    /** By topic, the barrier that this attempt's tables are ready for. */
    final Map<String, Long> opened = new HashMap<>();

    private final KafkaSourceOptions options;
    private final int lane;
    private final Standing standing;
    private final Neighbours others;

    Reshaping(KafkaSourceOptions options, int lane, Standing standing, Neighbours others) {
        this.options = options;
        this.lane = lane;
        this.standing = standing;
        this.others = others;
    }

    /** Returns the table that the attempt carries. The sample is the lane's own next record. */
    Table meet(String topic, Sample next) {
        Table table = next.table();
        List<Table> had = standing.tablesOf(table.id());
        Table before =
                had.stream().filter(each -> !each.equals(table)).findFirst().orElse(null);
        Meeting meeting = next.meeting();
        boolean due = before != null || next.decoded().change() instanceof SchemaChange;
        if (meeting != null && due) {
            if ((lane == 0 && had.isEmpty()) || meeting.awaitedBy(lane, others).isEmpty()) {
                opened.put(topic, meeting.barrier());
            } else if (lane == 0) {
                return before != null ? before : table;
            }
            SchemaChange move = next.move();
            if (lane == 0 && move != null) {
                changes.add(move);
            }
        }
        if (meeting != null && lane > 0) {
            adopt(topic, table);
        } else if (before != null) {
            follow(topic, next.changeFrom(before));
        }
        return table;
    }

    /** The sinks take the table as it is, since another lane sees to the target. */
    void adopt(String topic, Table table) {
        TableMark mark = TableMark.reshaped(new Note(topic, table).stored());
        marks.put(table.id(), mark.withOptional(others.of(0).optionalOf(table.id())));
    }

    private void follow(String topic, SchemaChange change) {
        String note = new Note(topic, change.table()).stored();
        if (!change.isEmpty()) {
            requireNoneAhead(topic, change.table());
            changes.add(change);
        }
        // Where rows must come again, their writer sends them in the topic.
        marks.put(
                change.table().id(),
                change.needsCopy() || change.isEmpty() ? TableMark.reshaped(note) : new TableMark(note));
    }

    /** Such a sink would take a change that it has long had for a new one. */
    private void requireNoneAhead(String topic, Table table) {
        Place lowest = standing.places().get(topic);
        for (Bookmark bookmark : standing.bookmarks()) {
            Standing own = Standing.of(List.of(bookmark));
            if (own.hasReached(topic, lowest == null ? 1 : lowest.offset() + 1)
                    && own.tablesOf(table.id()).stream().anyMatch(each -> !each.equals(table))) {
                throw options.stopped("one sink is behind another in " + topic + ", and " + table + " has changed its"
                        + " shape in between. Run with that sink alone until it has caught up, and then with all.");
            }
        }
    }
}
