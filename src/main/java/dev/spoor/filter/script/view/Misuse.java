package dev.spoor.filter.script.view;

/** A script did something to the view that cannot be applied. The message shows no value of a row. */
public final class Misuse extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Misuse(String message) {
        super(message);
    }

    /** Nothing keeps a script from putting any object into any list. */
    static <T> T expect(Class<T> type, Object element, String list) {
        if (!type.isInstance(element)) {
            throw new Misuse(list + " holds something that is no " + type.getSimpleName() + ".");
        }
        return type.cast(element);
    }
}
