package com.datamirror.ts.target.publication.userexit;

import java.sql.Timestamp;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A timestamp with twelve digits of a second. Spoor's sources have at most six. The members are Spoor's own. */
public class Timestamp12 {
    private final Timestamp timestamp;

    /** The same time as this one. */
    public Timestamp12(Timestamp timestamp) {
        this.timestamp = (Timestamp) timestamp.clone();
    }

    /** The same time. */
    public Timestamp toTimestamp() {
        return (Timestamp) timestamp.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Timestamp12 same && toString().equals(same.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    /** As {@code 2024-01-31 12:00:00.000000000000}. */
    @Override
    public String toString() {
        String text = timestamp.toString();
        return StringUtils.rightPad(text, text.indexOf('.') + 13, '0');
    }
}
