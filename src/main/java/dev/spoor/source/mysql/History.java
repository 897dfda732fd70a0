package dev.spoor.source.mysql;

import dev.spoor.source.mysql.binlog.Dump;
import dev.spoor.source.mysql.binlog.Event;
import dev.spoor.source.mysql.binlog.EventType;
import dev.spoor.source.mysql.binlog.Gtids;
import dev.spoor.source.mysql.binlog.Location;
import dev.spoor.source.mysql.binlog.UnreadableEvent;
import dev.spoor.source.mysql.binlog.Witness;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Proves that the server's log goes on from a position. One that was reset or restored has the same names for its files
 * and transactions, but other events, so the last transaction that was read must still be there.
 */
final class History {
    /** The server cannot send its log from the place that was asked for. */
    static final int CANNOT_SEND = 1236;

    private static final String OTHER_PAST =
            "the binlog was reset, the source was restored to an earlier point, or the URL leads to another server.";

    private final Access access;
    private final Server server;
    private final Head head;
    private final List<Location> fileEnds;

    /** Why the log does not go on from there. */
    static final class Gap extends Exception {
        private static final long serialVersionUID = 1;

        Gap(String problem) {
            super(problem);
        }
    }

    History(Access access, Head head) throws SQLException {
        this.access = access;
        this.server = access.server();
        this.head = head;
        this.fileEnds = filesOf(access);
    }

    /** The end of each file that the server still has, the oldest first. */
    static List<Location> filesOf(Access access) throws SQLException {
        return access.control().list("SHOW BINARY LOGS", row -> Location.of(row.getString(1), row.getLong(2)));
    }

    static String otherPast(Location location) {
        return "The binlog before " + location + " is not the one that was read: " + OTHER_PAST;
    }

    /** Gives the same position as this server knows it. The log from it on need not be there, unless that is asked for. */
    BinlogPosition find(BinlogPosition position, boolean needsLog) throws SQLException, Gap {
        Location location = position.location();
        Gtids gtids = position.gtids();
        boolean here = position.server().equals(server.identity());
        if (here && location != null && location.number() >= fileEnds.get(0).number()) {
            requireWitness(location, position.witness());
            return position;
        }
        if (!here && (gtids == null || head.gtids() == null || (gtids.isEmpty() && location != null))) {
            throw new Gap("A bookmark of this subscription's name was made from another server, " + position.server()
                    + ", and has no GTIDs that this one, " + server.identity() + ", could go on from.");
        }
        if (gtids == null || head.gtids() == null) {
            if (needsLog) {
                throw purged(position);
            }
            return position;
        }
        if (!head.gtids().covers(gtids) && !isReplicaAt(gtids)) {
            throw new Gap(
                    "The server has the GTIDs '" + head.gtids() + "', but '" + gtids + "' were delivered already: "
                            + (here ? OTHER_PAST : "it is another server, which has not replicated all of those."));
        }
        BinlogPosition found = BinlogPosition.after(gtids, server);
        if (needsLog) {
            try (Dump dump = access.sessions().dump(found, Dump.NO_SERVER_ID)) {
                dump.next(table -> false);
            } catch (SQLException failure) {
                if (failure.getErrorCode() != CANNOT_SEND) {
                    throw failure;
                }
                throw purged(position);
            }
        }
        return found;
    }

    /** The position at a location, which must be between two transactions. */
    BinlogPosition at(Location location) throws SQLException, Gap {
        if (location.number() < fileEnds.get(0).number()) {
            throw purged(location);
        }
        Witness witness = isInAFile(location) ? witnessOf(location, location.offset() + 1) : null;
        String gtids = witness != null && server.isMariaDb() ? Bearings.gtidsAt(access, location) : null;
        if (witness == null || (server.isMariaDb() && gtids == null)) {
            throw new Gap("No event of the binlog, which ends at " + head.location() + ", begins at " + location + ".");
        }
        return new BinlogPosition(
                server.identity(),
                location,
                new Witness(witness.born(), 0, 0),
                gtids == null ? null : Gtids.parse(gtids, true));
    }

    /** A replica of MariaDB's that was promoted need not have logged what it replicated. */
    private boolean isReplicaAt(Gtids gtids) throws SQLException {
        if (!server.isMariaDb()) {
            return false;
        }
        Gtids replicated = Gtids.parse(access.control().text("SELECT @@global.gtid_slave_pos"), true);
        return replicated.covers(gtids) && gtids.covers(replicated);
    }

    private void requireWitness(Location location, Witness known) throws SQLException, Gap {
        if (!isInAFile(location) || head.location().isBefore(location)) {
            throw new Gap("The binlog, which ends at " + head.location() + ", does not have " + location
                    + ", which was read already: " + OTHER_PAST);
        }

        Witness found = known.offset() == 0
                ? witnessOf(location.at(Location.FIRST_OFFSET), Location.FIRST_OFFSET + 1)
                : witnessOf(location.at(known.offset()), Math.min(location.offset(), known.offset() + Witness.BYTES));
        if (found == null || found.born() != known.born() || (known.offset() > 0 && !found.equals(known))) {
            throw new Gap(otherPast(location));
        }
    }

    private boolean isInAFile(Location location) {
        return location.offset() >= Location.FIRST_OFFSET
                && fileEnds.stream().anyMatch(end -> end.file().equals(location.file()) && !end.isBefore(location));
    }

    /** What the file has to show from the location up to an offset; null if no event begins there. */
    private @Nullable Witness witnessOf(Location location, long until) throws SQLException {
        try (Dump dump = access.sessions().dump(location, Dump.NO_SERVER_ID)) {
            Witness witness = null;
            for (Event event = dump.next(table -> false); event != null; event = dump.next(table -> false)) {
                if (dump.end().number() > location.number()) {
                    break;
                }
                witness = event.type() == EventType.FORMAT || witness != null ? dump.witness() : null;
                if (witness != null && (dump.end().offset() >= until || fileEnds.contains(location))) {
                    break;
                }
            }
            return witness;
        } catch (UnreadableEvent notAnEvent) {
            return null;
        } catch (SQLException failure) {
            if (failure.getErrorCode() != CANNOT_SEND) {
                throw failure;
            }
            return null;
        }
    }

    private Gap purged(Object position) {
        return new Gap("The binlog after '" + position + "' was purged, and with it changes that are not delivered yet."
                + " The oldest file left is " + fileEnds.get(0).file()
                + "; binlog_expire_logs_seconds says how long they stay.");
    }
}
