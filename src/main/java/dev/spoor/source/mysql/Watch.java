package dev.spoor.source.mysql;

import dev.spoor.change.SpoorException;
import dev.spoor.change.Transaction;
import dev.spoor.source.Feed;
import dev.spoor.source.mysql.statement.Name;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Ends the attempt just before DDL that changes a table, so that the next one opens with the change. */
final class Watch implements Decoder.Gate {
    private final Access access;
    private final Spellings spellings;
    private final Feed feed;

    /** By name, the place up to which the table has had the log's DDL already, if that is ahead. */
    private final Map<Name, Optional<BinlogPosition>> tables = new HashMap<>();

    Watch(Access access, Feed feed) {
        this.access = access;
        this.spellings = new Spellings(access);
        this.feed = feed;
    }

    void add(Name table, @Nullable BinlogPosition since) {
        tables.putIfAbsent(access.server().folded(table), Optional.ofNullable(since));
    }

    @Override
    public void carry(SourceTable table) {
        add(new Name(table.table().schema(), table.table().name()), null);
    }

    @Override
    public boolean passes(Group work, BinlogPosition before, BinlogPosition after) throws SQLException {
        Ddl ddl = Ddl.in(work, after, access.server(), spellings);
        if (ddl != null) {
            tables.forEach((name, since) -> {
                if (ddl.names(name) && ddl.isAfter(since.orElse(null))) {
                    feed.add(Transaction.progress(before, Map.of()), 0);
                    throw SpoorException.outdated("The DDL at " + work.start + " changes the table " + name + ".");
                }
            });
        }
        return true;
    }
}
