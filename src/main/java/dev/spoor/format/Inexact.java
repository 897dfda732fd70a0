package dev.spoor.format;

/** A value that Debezium's format cannot carry as it is. The message goes on from "The value", and does not show it. */
final class Inexact extends RuntimeException {
    private static final long serialVersionUID = 1;

    Inexact(String message) {
        super(message);
    }
}
