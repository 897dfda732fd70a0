package dev.spoor.trail.store;

import dev.spoor.codec.Input;
import java.util.function.Function;

/** A payload that matches its header. It is the same on disk and on the network. */
public final class Block {
    private final Header header;
    private final byte[] payload;

    Block(Header header, byte[] payload) {
        this.header = header;
        this.payload = payload;
    }

    public Header header() {
        return header;
    }

    public byte[] payload() {
        return payload;
    }

    /** Takes a payload that cannot be read for damage to the trail of that name. */
    <T> T decode(String trail, Function<Input, T> reader) {
        try {
            return reader.apply(new Input(payload));
        } catch (Input.Malformed malformed) {
            throw header.place().damaged(trail, String.valueOf(malformed.getMessage()));
        }
    }
}
