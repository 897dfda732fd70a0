package dev.spoor.source.dstime.iris;

import dev.spoor.change.Finding;
import dev.spoor.change.SpoorException;
import dev.spoor.source.dstime.DstimeOptions;
import dev.spoor.source.dstime.MarkerStore;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** What a consuming subscription keeps on the source: its hold on the classes, their canaries, and its ledger. */
final class Installation {
    private static final String LEDGER = "ledger";

    private final DstimeOptions options;
    private final Functions functions;
    private final Notes own;

    Installation(DstimeOptions options, Functions functions) {
        this.options = options;
        this.functions = functions;
        // No class has a blank in its name.
        own = new Notes(functions, "subscription " + options.subscription());
    }

    void lease() throws SQLException {
        lease(own.className());
    }

    /** Empty if markers may have been lost since the token was made. */
    String token(IrisTable table) throws SQLException {
        for (String className : table.markedUnder()) {
            if (!functions.holds("canary", className, "look")) {
                return "";
            }
        }
        Notes notes = notesOf(table.className());
        return notes.state(Notes.LOST).isEmpty() ? notes.state(Notes.TOKEN) : "";
    }

    /** A marker can be taken once, so a class with its superclasses and subclasses has one subscription. */
    List<Finding> rivals(IrisTable table) throws SQLException {
        for (String className : table.markedUnder()) {
            String owner = notesOf(className).state(Notes.OWNER);
            if (!owner.isEmpty() && !owner.equals(options.subscription())) {
                return List.of(new Finding(
                        options.place(),
                        "The subscription " + owner + " already takes the markers of the class " + className
                                + ", which the table " + table + " needs.",
                        "Add this route's sink to that subscription's route, or remove it with 'spoor drop'."));
            }
        }
        return List.of();
    }

    /** A table whose markers may have been lost starts afresh, under a new token. */
    void install(List<IrisTable> tables) throws SQLException {
        Map<String, List<String>> readers = readers(tables);
        for (String className : readers.keySet()) {
            lease(className);
        }
        for (IrisTable table : tables) {
            Finding.requireNone(SpoorException.Kind.MISCONFIGURED, rivals(table));
        }
        for (String className : owned()) {
            if (!readers.containsKey(className)) {
                release(className);
            } else if (!readers.get(className).contains(className)) {
                notesOf(className).forgetTable();
            }
        }
        for (Map.Entry<String, List<String>> marked : readers.entrySet()) {
            notesOf(marked.getKey()).setState(Notes.OWNER, options.subscription());
            plantCanary(marked.getKey(), marked.getValue());
        }
        for (IrisTable table : tables) {
            if (token(table).isEmpty()) {
                Notes notes = notesOf(table.className());
                notes.setState(Notes.TOKEN, "");
                notes.clear(Notes.WITNESS);
                notes.setState(Notes.LOST, "");
                notes.setState(Notes.TOKEN, UUID.randomUUID().toString());
            }
        }
    }

    List<String> uninstall() throws SQLException {
        List<String> removed = new ArrayList<>();
        for (String className : owned()) {
            release(className);
            removed.add("Removed the canary and the pending rows of the class " + className
                    + ". Its markers pile up for as long as it has DSTIME.");
        }
        own.setState(LEDGER, "");
        return removed;
    }

    MarkerStore.Ledger ledger() throws SQLException {
        String[] bounds = own.state(LEDGER).split(" ", -1);
        return bounds.length == 2
                ? new MarkerStore.Ledger(Long.parseLong(bounds[0]), Long.parseLong(bounds[1]))
                : MarkerStore.Ledger.NONE;
    }

    void record(MarkerStore.Ledger ledger) throws SQLException {
        own.setState(LEDGER, ledger.acknowledged() + " " + ledger.issued());
    }

    /** From each class that has markers to the classes whose tables need them. */
    static Map<String, List<String>> readers(List<IrisTable> tables) {
        Map<String, List<String>> readers = new TreeMap<>();
        for (IrisTable table : tables) {
            for (String className : table.markedUnder()) {
                readers.computeIfAbsent(className, name -> new ArrayList<>()).add(table.className());
            }
        }
        return readers;
    }

    /** The tokens go first, or a crash could leave a new canary that hides the loss. */
    private void plantCanary(String className, List<String> readers) throws SQLException {
        if (!functions.holds("canary", className, "look")) {
            for (String reader : readers) {
                notesOf(reader).setState(Notes.TOKEN, "");
            }
            functions.call("canary", className, "plant");
        }
    }

    private List<String> owned() throws SQLException {
        List<String> owned = new ArrayList<>();
        for (String className : functions.list("listClasses")) {
            if (notesOf(className).state(Notes.OWNER).equals(options.subscription())) {
                owned.add(className);
            }
        }
        return owned;
    }

    private void release(String className) throws SQLException {
        functions.call("canary", className, "remove");
        notesOf(className).forgetTable();
        notesOf(className).setState(Notes.OWNER, "");
    }

    private void lease(String name) throws SQLException {
        if (!functions.holds("takeLease", name)) {
            throw SpoorException.held(
                    options.place() + ": another instance of Spoor holds the lock ^spoorLease(\"" + name + "\").");
        }
    }

    private Notes notesOf(String className) {
        return new Notes(functions, className);
    }
}
