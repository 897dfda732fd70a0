package dev.spoor.filter.script;

import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A script's global {@code logger}, with log4j's method names. */
public final class ScriptLogger {
    private final Logger log;

    ScriptLogger(String filter) {
        log = LoggerFactory.getLogger("dev.spoor.filter.script." + filter);
    }

    public void trace(@Nullable String message) {
        log.trace("{}", message);
    }

    public void debug(@Nullable String message) {
        log.debug("{}", message);
    }

    public void info(@Nullable String message) {
        log.info("{}", message);
    }

    public void warn(@Nullable String message) {
        log.warn("{}", message);
    }

    public void warn(@Nullable String message, @Nullable String cause) {
        log.warn("{}: {}", message, cause);
    }

    public void error(@Nullable String message) {
        log.error("{}", message);
    }

    public void error(@Nullable String message, @Nullable String cause) {
        log.error("{}: {}", message, cause);
    }

    public boolean isDebugEnabled() {
        return log.isDebugEnabled();
    }

    public boolean isInfoEnabled() {
        return log.isInfoEnabled();
    }
}
