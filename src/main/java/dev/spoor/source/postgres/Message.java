package dev.spoor.source.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spoor.change.Row;
import dev.spoor.change.SpoorException;
import dev.spoor.source.postgres.Layouts.Field;
import dev.spoor.source.postgres.Layouts.Layout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The compound parts of pgoutput's messages, protocol version 1. */
final class Message {
    private Message() {}

    static SpoorException malformed(String what) {
        return SpoorException.stopped("The source's log cannot be read: the server sent " + what
                + ". Check that it is PostgreSQL, in a version that Spoor supports.");
    }

    /** Reads what follows the id in a relation message. */
    static List<Field> fields(ByteBuffer message) {
        string(message); // The schema, the name and the replica identity: the catalog has them.
        string(message);
        message.get();
        List<Field> fields = new ArrayList<>();
        for (int left = message.getShort(); left > 0; left--) {
            boolean identity = (message.get() & 1) != 0;
            fields.add(
                    new Field(string(message), Integer.toUnsignedLong(message.getInt()), message.getInt(), identity));
        }
        return fields;
    }

    /** Reads a tuple without copying its values. A key-only tuple has NULL for all else, which means absent. */
    static Row tuple(ByteBuffer message, Layout layout, boolean keyOnly) {
        int[] columns = layout.columns();
        if (message.getShort() != columns.length) {
            throw malformed("a row with the wrong number of columns");
        }
        int[] bounds = new int[2 * layout.table().columns().size()];
        if (bounds.length > 2 * columns.length) {
            Arrays.fill(bounds, Row.ABSENT);
        }
        for (int i = 0; i < columns.length; i++) {
            byte kind = message.get();
            int length;
            if (kind == 't') {
                length = message.getInt();
                if (length < 0 || length > message.remaining()) {
                    throw malformed("a value that is longer than its message");
                }
                bounds[2 * columns[i]] = message.position();
                message.position(message.position() + length);
            } else if (kind == 'n') {
                length = keyOnly && !layout.identity()[i] ? Row.ABSENT : Row.NULL;
            } else if (kind == 'u') {
                length = Row.ABSENT;
            } else {
                throw malformed("a value of the unknown kind " + kind);
            }
            bounds[2 * columns[i] + 1] = length;
        }
        return new Row(bytes(message), bounds);
    }

    private static String string(ByteBuffer message) {
        int start = message.position();
        while (message.get() != 0) {
            // Up to the terminator.
        }
        return new String(bytes(message), start, message.position() - 1 - start, UTF_8);
    }

    @SuppressWarnings("ByteBufferBackingArray") // Every message wraps a whole array.
    private static byte[] bytes(ByteBuffer message) {
        return message.array();
    }
}
