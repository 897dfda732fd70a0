package dev.spoor.trail.store;

import dev.spoor.change.Change;
import dev.spoor.change.Table;
import dev.spoor.codec.Input;
import dev.spoor.codec.TableCodec;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Decodes a trail's blocks into its entries, and makes sure that none is left out. */
public final class Entries implements AutoCloseable {
    private final String trail;
    private final Blocks blocks;
    private final Map<Long, Table> tablesByIndex = new HashMap<>();

    /** One instance for each shape, since filters and sinks look tables up by identity. */
    private final Map<Table, Table> instances = new HashMap<>();

    private final Deque<Entry> decoded = new ArrayDeque<>();
    private long expected;

    /** Starts with the entry after that number. */
    public Entries(Trail trail, UUID id, long after, List<Table> known) {
        this.trail = trail.toString();
        this.expected = after + 1;
        known.forEach(table -> instances.put(table, table));
        this.blocks = trail.read(id, after, null);
    }

    /** Null if none has come for a while. */
    public @Nullable Entry next() {
        while (decoded.isEmpty()) {
            Block block = blocks.next();
            if (block == null) {
                return null;
            }
            block.decode(trail, in -> decode(block.header().type(), in)).forEach(entry -> accept(entry, block));
        }
        return decoded.remove();
    }

    @Override
    public void close() {
        blocks.close();
    }

    private void accept(Entry entry, Block block) {
        if (entry.number() > expected) {
            throw block.header().place().damaged(trail, "the entry " + expected + " is missing before it");
        }
        if (entry.number() == expected) {
            decoded.add(entry);
            expected += entry.ends() ? 1 : 0;
        }
    }

    private List<? extends Entry> decode(byte type, Input in) {
        return switch (type) {
            case Header.CONTENTS -> List.of(Contents.read(in));
            case Header.CHANGES -> parts(in);
            case Header.TABLE -> {
                tablesByIndex.put(in.number(), instances.computeIfAbsent(TableCodec.read(in), table -> table));
                yield List.of();
            }
            default -> throw new Input.Malformed("this release does not know the kind of block");
        };
    }

    private Table table(long index) {
        Table table = tablesByIndex.get(index);
        if (table == null) {
            throw new Input.Malformed("a change names no table");
        }
        return table;
    }

    private List<Entry.Part> parts(Input in) {
        List<Entry.Part> parts = new ArrayList<>();
        for (long number = in.number(); in.hasMore(); number++) {
            boolean copy = in.flag();
            String id = in.text();
            Instant commitTime = in.time();
            List<Change> changes = new ArrayList<>();
            long code = in.number();
            for (; code != PartWriter.CONTINUES && code != PartWriter.COMMITS; code = in.number()) {
                changes.add(ChangeCodec.read(table(code - PartWriter.FIRST_TABLE), this::table, in));
            }
            boolean last = code == PartWriter.COMMITS;
            parts.add(
                    new Entry.Part(number, copy, id, commitTime, changes, last, last ? in.list(in::text) : List.of()));
        }
        return parts;
    }
}
