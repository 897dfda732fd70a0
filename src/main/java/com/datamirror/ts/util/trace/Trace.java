package com.datamirror.ts.util.trace;

import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes to Spoor's log, under this class's name. */
public final class Trace {
    private static final Logger LOG = LoggerFactory.getLogger(Trace.class);

    private Trace() {}

    /** Logs at the level DEBUG. */
    public static void trace(@Nullable String message) {
        LOG.debug("{}", message);
    }

    /** Logs at the level INFO. */
    public static void traceAlways(@Nullable String message) {
        LOG.info("{}", message);
    }

    /** Logs a stack trace at the level WARN. */
    public static void traceAlways(@Nullable Throwable failure) {
        LOG.warn("An exit has traced a failure", failure);
    }
}
