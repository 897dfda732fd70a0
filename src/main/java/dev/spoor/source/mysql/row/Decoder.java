package dev.spoor.source.mysql.row;

import dev.spoor.mysql.Flavor;
import dev.spoor.mysql.NativeType;
import java.util.List;

/** Reads one value of a rows event, and writes its text. */
interface Decoder {
    void decode(Input in, Output out);

    /** The type is the catalog's, which the logged column has been found to be. */
    static Decoder of(LoggedColumn column, NativeType type, Charsets charsets, Flavor flavor) {
        Storage storage = column.storage;
        int size = storage.size();
        int integer = storage.integerSize();
        if (integer > 0) {
            return type.unsigned()
                    ? (in, out) -> out.unsigned(in.littleEndian(integer))
                    : (in, out) -> out.signed(in.signed(integer));
        }
        // MariaDB can store a negative zero, but prints it as 0. Adding 0 takes that sign off, and adding -0 leaves it.
        float zero = flavor.isMariaDb() ? 0f : -0f;
        return switch (storage.type()) {
            case Storage.DECIMAL -> (in, out) -> Numbers.decimal(in, size, storage.scale(), out);
            case Storage.FLOAT ->
                (in, out) -> Numbers.real(Float.intBitsToFloat((int) in.littleEndian(size)) + zero, out);
            case Storage.DOUBLE ->
                (in, out) -> Numbers.doublePrecision(Double.longBitsToDouble(in.littleEndian(size)) + zero, out);
            case Storage.BIT -> bits((size + 7) / 8, Forms.bits(size));
            case Storage.YEAR -> Times::year;
            case Storage.DATE -> Times::date;
            case Storage.TIME -> (in, out) -> Times.time(in, size, out);
            case Storage.DATETIME -> (in, out) -> Times.datetime(in, size, out);
            case Storage.TIMESTAMP -> (in, out) -> Times.timestamp(in, size, out);
            case Storage.OLD_TIME -> Times::oldTime;
            case Storage.OLD_DATETIME -> Times::oldDatetime;
            case Storage.OLD_TIMESTAMP -> Times::oldTimestamp;
            case Storage.ENUM -> oneLabel(size, column.labels, Forms.of(type, charsets));
            case Storage.SET -> someLabels(size, column.labels, Forms.of(type, charsets));
            default ->
                sized(
                        storage,
                        switch (type.name()) {
                            case "json" -> BinaryJson::write;
                            case "uuid" -> Forms.padded(size, Forms.uuid());
                            case "inet4" -> Forms.padded(size, Forms::inet4);
                            case "inet6" -> Forms.padded(size, Forms::inet6);
                            default -> Forms.of(type, charsets);
                        });
        };
    }

    private static Decoder bits(int size, Form form) {
        return (in, out) -> {
            int start = in.skip(size);
            form.write(in.bytes, start, start + size, out);
        };
    }

    private static Decoder sized(Storage storage, Form plain) {
        Form form = storage.compressed() ? Forms.inflated(plain) : plain;
        int lengthSize = storage.lengthSize();
        return (in, out) -> {
            int length = in.length(lengthSize);
            int start = in.skip(length);
            form.write(in.bytes, start, start + length, out);
        };
    }

    /** Number 0 is what a lax writer stores for a wrong label. It reads as empty. */
    private static Decoder oneLabel(int size, List<byte[]> labels, Form form) {
        return (in, out) -> {
            int number = in.length(size);
            if (number > 0) {
                byte[] label = labels.get(number - 1);
                form.write(label, 0, label.length, out);
            }
        };
    }

    private static Decoder someLabels(int size, List<byte[]> labels, Form form) {
        return (in, out) -> {
            int start = out.size();
            for (long left = in.littleEndian(size); left != 0; left &= left - 1) {
                byte[] label = labels.get(Long.numberOfTrailingZeros(left));
                form.write(label, 0, label.length, out.size() > start ? out.add(',') : out);
            }
        };
    }
}
