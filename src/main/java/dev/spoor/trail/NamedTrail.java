package dev.spoor.trail;

import dev.spoor.change.OneLine;
import dev.spoor.change.SpoorException;
import dev.spoor.trail.store.Contents;
import dev.spoor.trail.store.Entries;
import dev.spoor.trail.store.Entry;
import dev.spoor.trail.store.KnownReader;
import dev.spoor.trail.store.LocalTrail;
import dev.spoor.trail.store.Summary;
import dev.spoor.trail.store.Trail;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A trail as a route or a command names it.
 *
 * @param retention null where the route only reads the trail
 */
public record NamedTrail(String name, Trail trail, @Nullable Duration retention) {
    /** The trail in a folder that no route need name. */
    public static NamedTrail in(Path folder) {
        return new NamedTrail(folder.toString(), new LocalTrail(folder), null);
    }

    public Summary summary() {
        Summary summary = trail.summary();
        if (summary == null) {
            throw SpoorException.misconfigured(
                    "There is no trail in " + trail + ". Run its writer first, or name another folder.");
        }
        return summary;
    }

    public Contents contents(Summary summary) {
        return trail.contentsAt(summary.id(), summary.last());
    }

    /** Gives the entries of these numbers, as far as the trail has them, and checks each on the way. */
    public void list(long from, long to, Consumer<Entry> taker) {
        Summary summary = summary();
        long last = Math.min(to, summary.last());
        long done = Math.max(from, summary.first()) - 1;
        if (done >= last) {
            return;
        }
        try (Entries entries = new Entries(trail, summary.id(), done, List.of())) {
            while (done < last) {
                Entry entry = entries.next();
                if (entry != null) {
                    taker.accept(entry);
                    done = entry.ends() ? entry.number() : done;
                }
            }
        }
        if (last == summary.last() && trail instanceof LocalTrail local) {
            local.testLastSegment();
        }
    }

    public Duration ageOrRetention(@Nullable Duration age) {
        local();
        Duration limit = age != null ? age : retention;
        if (limit == null) {
            throw SpoorException.misconfigured("No route here writes the trail " + trail
                    + ", so its retention is not known." + " Give --older-than, such as 7d or 0.");
        }
        return limit;
    }

    /** Removes the segments that are that old, and that no known reader needs. */
    public LocalTrail.Purged purge(Duration age) {
        return local().purge(age);
    }

    /** Retention no longer waits for the reader of that id or name. */
    public KnownReader forget(String reader) {
        LocalTrail local = local();
        List<KnownReader> known = summary().readers();
        List<KnownReader> named = known.stream()
                .filter(each -> each.id().equals(reader) || each.name().equals(reader))
                .toList();
        if (named.size() != 1) {
            throw SpoorException.misconfigured((named.isEmpty()
                            ? "The trail has no reader " + reader
                            : "Several readers are named " + reader + ", so give the id")
                    + ". It knows: "
                    + OneLine.of(known.stream()
                            .map(each -> each.name() + " (" + each.id() + ")")
                            .reduce((a, b) -> a + ", " + b)
                            .orElse("none"))
                    + ".");
        }
        local.forget(named.get(0).id());
        return named.get(0);
    }

    private LocalTrail local() {
        if (trail instanceof LocalTrail local) {
            return local;
        }
        throw SpoorException.misconfigured("The trail " + trail + " is served by its writer. Purge it in that home.");
    }
}
