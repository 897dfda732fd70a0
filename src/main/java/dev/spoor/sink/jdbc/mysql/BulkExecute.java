package dev.spoor.sink.jdbc.mysql;

import dev.spoor.change.Row;
import dev.spoor.sink.jdbc.Mapping;
import dev.spoor.sink.jdbc.plain.Statements;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.client.Client;
import org.mariadb.jdbc.client.Completion;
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
    private static final int IS_VALUE = 0;
    private static final int IS_NULL = 1;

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
        if (Loading.asksTheServer(table) || rows.stream().anyMatch(row -> isTooLong(row, columns))) {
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
            Packets packets = new Packets(prepared, table, rows);
            List<Completion> results = client.execute(packets, false);
            if (packets.refusal != null) {
                throw packets.refusal;
            }
            return results.stream()
                    .mapToLong(result -> ((OkPacket) result).getAffectedRows())
                    .sum();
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

    /** All are sent before an answer is read, so the server works on one while the next is made. */
    private final class Packets implements ClientMessage {
        private final Prepare prepared;
        private final Statements table;
        private final List<Row> rows;
        private final Cell[] cells;
        private final Parameter[] parameters;

        /** It waits until the driver has read the answers to the packets before it. */
        @Nullable
        SQLException refusal;

        Packets(Prepare prepared, Statements table, List<Row> rows) {
            this.prepared = prepared;
            this.table = table;
            this.rows = rows;
            this.cells = Loading.cellsOf(table);
            this.parameters = Arrays.stream(cells).map(Parameter::of).toArray(Parameter[]::new);
        }

        @Override
        public int encode(Writer writer, Context context) throws IOException {
            int sent = 0;
            try {
                for (int next = 0; next < rows.size(); sent++) {
                    begin();
                    do {
                        add(rows.get(next++));
                    } while (next < rows.size() && packet.size() < Math.min(PACKET_BYTES, room));
                    writer.initPacket();
                    writer.writeBytes(packet.array(), 0, packet.size());
                    writer.flush();
                }
            } catch (SQLException unfit) {
                refusal = unfit;
            }
            return sent;
        }

        private void begin() {
            packet.clear();
            packet.addNumber(COMMAND, 1).addNumber(prepared.getStatementId(), 4).addNumber(WITH_TYPES, 2);
            for (Parameter parameter : parameters) {
                packet.addNumber(parameter.type, 2);
            }
        }

        private void add(Row row) throws SQLException {
            int[] columns = table.writable();
            for (int i = 0; i < columns.length; i++) {
                if (row.isNull(columns[i])) {
                    table.requireNullable(columns[i]);
                    packet.addNumber(IS_NULL, 1);
                } else {
                    cells[i].take(row, columns[i]);
                    parameters[i].write(cells[i], packet.addNumber(IS_VALUE, 1));
                }
            }
        }
    }
}
