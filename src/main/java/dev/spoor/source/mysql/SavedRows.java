package dev.spoor.source.mysql;

import dev.spoor.change.Row;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.function.Consumer;

/** The rows of a table that has no snapshots, kept in a file so that its lock need not wait for the sinks. */
final class SavedRows implements AutoCloseable {
    private final ScratchFile file = new ScratchFile();

    void add(Row row) {
        file.add(out -> {
            out.writeInt(row.size());
            for (int column = 0; column < row.size(); column++) {
                out.writeInt(row.offset(column));
                out.writeInt(row.length(column));
            }
            ScratchFile.writeBytes(out, row.bytes());
        });
    }

    void forEach(Consumer<Row> rows) {
        file.forEach(SavedRows::read, rows);
    }

    @Override
    public void close() {
        file.close();
    }

    private static Row read(DataInputStream in) throws IOException {
        int[] bounds = new int[2 * in.readInt()];
        for (int i = 0; i < bounds.length; i++) {
            bounds[i] = in.readInt();
        }
        return new Row(ScratchFile.readBytes(in), bounds);
    }
}
