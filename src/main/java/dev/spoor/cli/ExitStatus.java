package dev.spoor.cli;

import dev.spoor.change.SpoorException;

/** What the command exits with. Where several apply, the highest counts. */
final class ExitStatus {
    static final int DONE = 0;
    /** Replication stopped on an error, or a command that looks for faults found one. */
    static final int FAILED = 1;
    /** A wrong call or configuration. */
    static final int MISCONFIGURED = 2;

    private ExitStatus() {}

    /** A server that is reported as unreachable has never answered, so its URL is taken to be wrong. */
    static int of(SpoorException failure) {
        return switch (failure.kind()) {
            case MISCONFIGURED, UNREACHABLE -> MISCONFIGURED;
            default -> FAILED;
        };
    }
}
