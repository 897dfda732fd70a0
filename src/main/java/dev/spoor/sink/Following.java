package dev.spoor.sink;

import dev.spoor.change.Alteration;
import dev.spoor.change.Bookmark;
import dev.spoor.change.Catalog;
import dev.spoor.change.Change;
import dev.spoor.change.SchemaChange;
import dev.spoor.change.SchemaChange.Fate;
import dev.spoor.change.SpoorException;
import dev.spoor.change.TableMark;
import dev.spoor.change.Transaction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Takes a sink and its bookmark through the schema changes that open an attempt.
 *
 * @param automatic whether a database is altered, or only waited for
 * @param copiesAgain whether the source can copy a table for a sink that asks
 * @param log hears of each change that was committed
 */
public record Following(boolean automatic, boolean copiesAgain, Consumer<String> log) {
    /** The bookmark has committed. The tables are those that need a copy which the source does not know of yet. */
    record Outcome(Bookmark bookmark, Set<String> outdated) {}

    /** The opening is the first transaction as the route has left it. Its marks have the source's new notes. */
    Outcome follow(String name, Sink sink, Bookmark bookmark, Catalog catalog, Forms forms, Transaction opening) {
        Set<String> outdated = new TreeSet<>();
        Bookmark held = bookmark;
        List<SchemaChange> carried = new ArrayList<>(catalog.changes());
        carried.removeIf(change -> change.fate() != Fate.ASIDE);
        List<String> done = new ArrayList<>();
        for (List<SchemaChange> changes : byTable(catalog, opening)) {
            String formerId = changes.get(0).before().id();
            String id = changes.get(0).table().id();
            TableMark former = held.tables().get(formerId);
            TableMark news = opening.marks().get(id);
            if (former == null || news == null || hasNote(held, id, news)) {
                continue;
            }
            String formerForm =
                    new Forms(changes.stream().map(SchemaChange::before).toList()).of(formerId);
            boolean right = former.current()
                    && (news.isReshaped() || List.of(formerForm, forms.of(id)).contains(former.form()));
            List<String> optional = new ArrayList<>(former.optional());
            for (SchemaChange change : changes) {
                right &= news.isReshaped() || !change.needsCopy();
                requireCopyUnless(right, name, change);
                if (change.alterations().isEmpty()) {
                    carried.add(change.withFate(Fate.FOLLOWED));
                } else {
                    SchemaChange followed = sink.alter(ruled(name, sink, right ? change : change.needingCopy()));
                    right &= news.isReshaped() || !followed.needsCopy();
                    requireCopyUnless(right, name, change);
                    carried.add(followed);
                    noteOptional(followed, optional);
                    done.add(name
                            + (followed.fate() == Fate.DROPPED
                                    ? " stays as it is, since a step dropped: "
                                    : " has followed: ")
                            + followed.statement());
                }
            }
            Map<String, TableMark> tables = new HashMap<>(held.tables());
            tables.remove(formerId);
            // The former form's seal is still to be held against the route's.
            tables.put(
                    id,
                    new TableMark(
                            right && news.current(),
                            news.note(),
                            right ? forms.of(id) : former.form(),
                            optional,
                            former.refresh()));
            held = held.withTables(tables);
            if (sink.database() != null) {
                commit(sink, held, done);
            }
            if (!right && news.current() && former.current()) {
                outdated.add(id);
            }
        }
        if (sink.database() == null && !carried.isEmpty()) {
            sink.carry(catalog.withChanges(carried), opening);
            if (!held.equals(bookmark)) {
                commit(sink, held, done);
            }
        }
        return new Outcome(held, outdated);
    }

    private void requireCopyUnless(boolean right, String name, SchemaChange change) {
        if (!right && !copiesAgain) {
            throw SpoorException.stopped(
                    "The table " + change.table() + " has changed its shape, after which " + name
                            + " would need a new copy of it, and the source has none to give. If a filter's rules fit only one of the"
                            + " two shapes, make them fit both, as by a pattern. If a script or a Java filter of yours leaves a new column's"
                            + " default alone, give it followDefaults=true. Else run 'spoor drop', and read from a later copy on.");
        }
    }

    private void commit(Sink sink, Bookmark bookmark, List<String> done) {
        sink.commit(bookmark);
        done.forEach(log);
        done.clear();
    }

    private static boolean hasNote(Bookmark bookmark, String id, TableMark news) {
        TableMark mark = bookmark.tables().get(id);
        return mark != null && mark.note().equals(news.note());
    }

    private SchemaChange ruled(String name, Sink sink, SchemaChange change) {
        if (automatic || change.fate() == Fate.DROPPED) {
            return change;
        }
        if (sink.database() == null) {
            throw SpoorException.stopped("The table " + change.before()
                    + " has changed its shape, and schemaChanges=stop: " + change.statement()
                    + ". Once those who read from " + name + " are ready, run with schemaChanges=follow.");
        }
        return change.withFate(Fate.AWAITED);
    }

    /** A filter may make several tables of one. */
    private static Collection<List<SchemaChange>> byTable(Catalog catalog, Transaction opening) {
        Map<String, SchemaChange> arrived = new HashMap<>();
        for (Change change : opening.changes()) {
            if (change instanceof SchemaChange schema) {
                arrived.put(schema.table().id(), schema);
            }
        }
        return catalog.changes().stream()
                .filter(change -> change.fate() != Fate.ASIDE)
                .map(change -> asItArrived(change, arrived.get(change.table().id())))
                .collect(Collectors.groupingBy(change -> change.table().id(), LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** The catalog has it as the filters have shaped it; the transaction tells whether they let it pass. */
    private static SchemaChange asItArrived(SchemaChange change, @Nullable SchemaChange arrived) {
        if (arrived == null) {
            return change.withFate(Fate.DROPPED);
        }
        return arrived.fate() == Fate.REWRITTEN ? change.rewritten(arrived.text()) : change;
    }

    private static void noteOptional(SchemaChange change, List<String> optional) {
        for (Alteration alteration : change.alterations()) {
            if (alteration instanceof Alteration.AddColumn added && change.fate() == Fate.DROPPED) {
                optional.add(added.column().name());
            } else if (alteration instanceof Alteration.DropColumn dropped) {
                optional.remove(dropped.column().name());
            } else if (alteration instanceof Alteration.RenameColumn renamed && optional.remove(renamed.from())) {
                optional.add(renamed.to());
            }
        }
    }
}
