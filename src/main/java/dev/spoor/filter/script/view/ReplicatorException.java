package dev.spoor.filter.script.view;

/** What scripts throw to stop the subscription. */
public final class ReplicatorException extends Exception {
    private static final long serialVersionUID = 1;

    public ReplicatorException(String message) {
        super(message);
    }

    public ReplicatorException(String message, Throwable cause) {
        super(message, cause);
    }
}
