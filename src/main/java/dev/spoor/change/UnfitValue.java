package dev.spoor.change;

/** A value that a type would cut, round or reject. The message goes on from "The value", and does not show it. */
public final class UnfitValue extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UnfitValue(String message) {
        super(message);
    }
}
