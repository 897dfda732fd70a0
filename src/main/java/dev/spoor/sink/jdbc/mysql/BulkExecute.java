package dev.spoor.sink.jdbc.mysql;

import dev.spoor.change.Row;
import dev.spoor.sink.jdbc.Mapping;
import dev.spoor.sink.jdbc.plain.Statements;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.client.Client;
import org.mariadb.jdbc.client.Context;
import org.mariadb.jdbc.client.socket.Writer;
import org.mariadb.jdbc.export.HaMode;
import org.mariadb.jdbc.export.Prepare;
import org.mariadb.jdbc.message.ClientMessage;
import org.mariadb.jdbc.message.client.PreparePacket;
import org.mariadb.jdbc.message.server.OkPacket;
import org.mariadb.jdbc.util.constants.Capabilities;

/**
 * Inserts rows by MariaDB's COM_STMT_BULK_EXECUTE, which the server need not parse. The driver's own batch would want an
 * object for each value, so the packets are made here, from the rows' bytes.
 */
final class BulkExecute implements Loading {
    private static final int COMMAND = 0xFA;
    private static final int WITH_TYPES = 128;
    private static final int LONGLONG = 8;
    private static final int BLOB = 252;
    private static final int VAR_STRING = 253;
    private static final int UNSIGNED = 0x8000;
    private static final int IS_VALUE = 0;
    private static final int IS_NULL = 1;
    private static final int LONGEST_IN_ONE_BYTE = 250;
    private static final int EIGHT_BYTES_FOLLOW = 0xFE;

    private static final int PACKET_BYTES = 512 << 10;
    private static final int TOO_MANY_PREPARED = 1461;

    private final Client client;
    private final int room;
    private final Bytes packet = new Bytes();

    /** The room is what a packet may safely have. */
    BulkExecute(Client client, int room) {
        this.client = client;
        this.room = room;
    }

    /** The driver must not keep prepared statements, or replay them after a failover. */
    static boolean isServedBy(org.mariadb.jdbc.Connection driver) {
        Configuration options = driver.getContext().getConf();
        return driver.getContext().hasClientCapability(Capabilities.STMT_BULK_OPERATIONS)
                && !options.useServerPrepStmts()
                && !options.transactionReplay()
                && options.haMode() == HaMode.NONE;
    }

    @Override
    public long load(Mapping mapping, Statements table, List<Row> rows) throws SQLException {
        int[] columns = table.writable();
        if (rows.stream().anyMatch(row -> isTooLong(row, columns))) {
            return -1;
        }
        Prepare prepared;
        try {
            String insert = table.insertInto(columns) + "VALUES (?" + ", ?".repeat(columns.length - 1) + ")";
            prepared =
                    (Prepare) client.execute(new PreparePacket(insert), false).get(0);
        } catch (SQLException failure) {
            if (failure.getErrorCode() != TOO_MANY_PREPARED) {
                throw failure;
            }
            return -1;
        }
        try {
            Cell[] cells = Loading.cellsOf(table);
            long count = 0;
            for (int next = 0; next < rows.size(); ) {
                begin(prepared, cells);
                do {
                    add(table, cells, rows.get(next++));
                } while (next < rows.size() && packet.size() < Math.min(PACKET_BYTES, room));
                count += ((OkPacket) client.execute(new Packet(), false).get(0)).getAffectedRows();
            }
            return count;
        } finally {
            if (!client.isClosed()) {
                client.closePrepare(prepared);
            }
        }
    }

    private boolean isTooLong(Row row, int[] columns) {
        return row.weight() > room
                && Arrays.stream(columns).mapToLong(row::length).sum() > room;
    }

    private void begin(Prepare prepared, Cell[] cells) {
        packet.clear();
        packet.addNumber(COMMAND, 1).addNumber(prepared.getStatementId(), 4).addNumber(WITH_TYPES, 2);
        for (Cell cell : cells) {
            int string = cell.form == Cell.Form.HEX ? BLOB : VAR_STRING;
            packet.addNumber(cell.isWhole() ? LONGLONG | (cell.isUnsigned() ? UNSIGNED : 0) : string, 2);
        }
    }

    private void add(Statements table, Cell[] cells, Row row) throws SQLException {
        int[] columns = table.writable();
        for (int i = 0; i < columns.length; i++) {
            if (row.isNull(columns[i])) {
                table.requireNullable(columns[i]);
                packet.addNumber(IS_NULL, 1);
                continue;
            }
            Cell cell = cells[i];
            cell.take(row, columns[i]);
            packet.addNumber(IS_VALUE, 1);
            if (cell.isWhole()) {
                packet.addNumber(cell.whole(), Long.BYTES);
            } else if (cell.form == Cell.Form.HEX) {
                addLength((cell.end - cell.start) / 2).addUnhexed(cell.bytes, cell.start, cell.end);
            } else {
                addLength(cell.end - cell.start).add(cell.bytes, cell.start, cell.end);
            }
        }
    }

    private Bytes addLength(int length) {
        return length <= LONGEST_IN_ONE_BYTE
                ? packet.addNumber(length, 1)
                : packet.addNumber(EIGHT_BYTES_FOLLOW, 1).addNumber(length, Long.BYTES);
    }

    private final class Packet implements ClientMessage {
        @Override
        public int encode(Writer writer, Context context) throws IOException {
            writer.initPacket();
            writer.writeBytes(packet.array(), 0, packet.size());
            writer.flush();
            return 1;
        }
    }
}
