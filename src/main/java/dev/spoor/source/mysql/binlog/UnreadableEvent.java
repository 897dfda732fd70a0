package dev.spoor.source.mysql.binlog;

/** The log has something that cannot be read. The message names it, as in "an event of the unknown type 99". */
public final class UnreadableEvent extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UnreadableEvent(String what) {
        super(what);
    }
}
