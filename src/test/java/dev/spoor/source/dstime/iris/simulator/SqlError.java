package dev.spoor.source.dstime.iris.simulator;

/** A statement's failure, by its SQLCODE. */
final class SqlError extends RuntimeException {
    static final int SYNTAX = 1;
    static final int NO_FIELD = 29;
    static final int NO_TABLE = 30;
    static final int PRIVILEGE = 99;
    static final int WRITE_LOCKED = 110;
    static final int READ_LOCKED = 114;
    static final int DUPLICATE = 119;
    static final int NO_FUNCTION = 359;
    static final int FUNCTION_EXISTS = 361;
    static final int FATAL = 400;
    static final int ACCESS_DENIED = 417;
    static final int LINK_LOST = 461;

    private static final long serialVersionUID = 1;

    private final int code;

    SqlError(int code, String message) {
        super("[SQLCODE: <-" + code + ">:<" + message + ">]");
        this.code = code;
    }

    int code() {
        return code;
    }

    /** Only a lost link has a state that says anything: the adapter must go by the code. */
    String state() {
        return code == LINK_LOST ? "08S01" : "HY000";
    }
}
