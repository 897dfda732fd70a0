package dev.spoor.source.mysql;

import dev.spoor.source.mysql.binlog.Query;
import dev.spoor.source.mysql.binlog.UnreadableEvent;
import java.text.Normalizer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which of a group's entries were rolled back. They stay in the log when the transaction has also done something that
 * cannot be undone.
 */
final class Savepoints {
    private static final String SET = "SAVEPOINT ";
    private static final String ROLL_BACK = "ROLLBACK TO ";

    private final BitSet undone = new BitSet();
    private final Map<String, Integer> places = new HashMap<>();
    private int index;

    private Savepoints() {}

    /** By the entries' numbers, from 0. */
    static BitSet undoneIn(Group group) {
        Savepoints savepoints = new Savepoints();
        if (!group.rolledBackTo.isEmpty()) {
            group.spool.forEach(entry -> savepoints.see(entry, group.rolledBackTo));
        }
        return savepoints.undone;
    }

    static boolean isAbout(Query query) {
        return query.startsWith(SET) || query.startsWith(ROLL_BACK);
    }

    static @Nullable String rolledBackToBy(Query query) {
        return query.startsWith(ROLL_BACK) ? key(query.after(ROLL_BACK)) : null;
    }

    private void see(Spool.Entry entry, Set<String> rolledBackTo) {
        if (entry.table() == null) {
            Query query = Query.of(entry.event());
            String target = rolledBackToBy(query);
            if (target != null) {
                Integer place = places.get(target);
                if (place == null) {
                    throw new UnreadableEvent("a rollback to the unknown savepoint " + query.after(ROLL_BACK));
                }
                undone.set(place, index);
            } else if (query.startsWith(SET) && rolledBackTo.contains(key(query.after(SET)))) {
                places.put(key(query.after(SET)), index);
            }
        }
        index++;
    }

    /** The server ignores letter case and accents, and quotes the name as the session is set at that moment. */
    private static String key(String quoted) {
        String name = quoted;
        if (quoted.startsWith("`") || quoted.startsWith("\"")) {
            String quote = quoted.substring(0, 1);
            name = quoted.substring(1, quoted.length() - 1).replace(quote + quote, quote);
        }
        return Normalizer.normalize(name, Normalizer.Form.NFD)
                .replaceAll("[\\u0300-\\u036f]", "")
                .toUpperCase(Locale.ROOT);
    }
}
