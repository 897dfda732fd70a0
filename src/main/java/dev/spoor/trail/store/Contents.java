package dev.spoor.trail.store;

import dev.spoor.change.Catalog;
import dev.spoor.change.Table;
import dev.spoor.codec.Input;
import dev.spoor.codec.Output;
import dev.spoor.codec.TableCodec;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The tables that a trail carries from one entry on, and where their copies are.
 *
 * @param epoch differs for each time that a writer opened the trail, so that a trail that was put back from a backup
 *     and has grown again is not taken for the one that was read
 * @param copies by table id. A table that has none awaits one, and its changes are not carried meanwhile
 */
public record Contents(
        long number, Instant time, long epoch, Catalog catalog, Map<String, Copy> copies, History history)
        implements Entry {
    /**
     * The entry after which the trail has every change to a table.
     *
     * @param hasRows false if the writer joined the table without copying it
     */
    public record Copy(long number, boolean hasRows) {}

    public Contents {
        copies = Map.copyOf(copies);
    }

    /** The same, once a copy of these tables has ended. */
    public Contents withCopies(Collection<String> ids, long copyNumber) {
        Map<String, Copy> more = new HashMap<>(copies);
        ids.forEach(id -> more.put(id, new Copy(copyNumber, true)));
        return new Contents(number, time, epoch, catalog, more, history);
    }

    public Set<String> tableIds() {
        return catalog.tables().stream().map(Table::id).collect(Collectors.toCollection(TreeSet::new));
    }

    /** How messages name the tables of these ids. */
    public String namesOf(Collection<String> ids) {
        return catalog.tables().stream()
                .filter(table -> ids.contains(table.id()))
                .map(Table::toString)
                .collect(Collectors.joining(", "));
    }

    /** The ids of the tables that await a copy. */
    public Set<String> pending() {
        Set<String> ids = tableIds();
        ids.removeAll(copies.keySet());
        return ids;
    }

    /** Whether this declaration tells a reader that has the earlier contents anything new. */
    public boolean differsFrom(Contents earlier) {
        return !catalog.equals(earlier.catalog)
                || !copies.equals(earlier.copies)
                || !history.at(number).isEmpty();
    }

    public Output write(Output out) {
        out.number(number).time(time).number(epoch).text(catalog.database());
        out.list(catalog.tables(), table -> TableCodec.write(table, out)).flag(catalog.copies());
        out.list(
                copies.entrySet(),
                each -> out.text(each.getKey())
                        .number(each.getValue().number())
                        .flag(each.getValue().hasRows()));
        return history.write(out);
    }

    public static Contents read(Input in) {
        return new Contents(
                in.number(),
                in.time(),
                in.number(),
                new Catalog(in.text(), in.list(() -> TableCodec.read(in)), in.flag()),
                byId(in, () -> new Copy(in.number(), in.flag())),
                History.read(in));
    }

    private static <T> Map<String, T> byId(Input in, Supplier<T> value) {
        Map<String, T> map = new HashMap<>();
        in.list(() -> Map.entry(in.text(), value.get())).forEach(each -> map.put(each.getKey(), each.getValue()));
        return map;
    }
}
