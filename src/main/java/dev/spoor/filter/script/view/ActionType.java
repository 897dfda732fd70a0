package dev.spoor.filter.script.view;

/** What happened to the rows of a {@link OneRowChange}. */
public enum ActionType {
    INSERT,
    DELETE,
    UPDATE
}
