package com.datamirror.ts.target.publication.userexit;

/** A table's events, as bits of a mask. IIDR's bits for truncates and refreshes are not known, so theirs are Spoor's choice. */
public final class ReplicationEventTypes {
    /** An after event is its before event, shifted left by this. */
    public static final int AFTER_EVENT_SHIFT = 16;

    /** Before the table is emptied. */
    public static final int BEFORE_TRUNCATE_EVENT = 1;

    /** After the table was emptied. */
    public static final int AFTER_TRUNCATE_EVENT = BEFORE_TRUNCATE_EVENT << AFTER_EVENT_SHIFT;

    /** Before the table is copied. Its rows follow as inserts. */
    public static final int BEFORE_REFRESH_EVENT = 2;

    /** After the last row of a copy. */
    public static final int AFTER_REFRESH_EVENT = BEFORE_REFRESH_EVENT << AFTER_EVENT_SHIFT;

    /** Before a row is inserted. */
    public static final int BEFORE_INSERT_EVENT = 16;

    /** After a row was inserted. */
    public static final int AFTER_INSERT_EVENT = BEFORE_INSERT_EVENT << AFTER_EVENT_SHIFT;

    /** Before a row is deleted. */
    public static final int BEFORE_DELETE_EVENT = 32;

    /** After a row was deleted. */
    public static final int AFTER_DELETE_EVENT = BEFORE_DELETE_EVENT << AFTER_EVENT_SHIFT;

    /** Before a row is updated. */
    public static final int BEFORE_UPDATE_EVENT = 64;

    /** After a row was updated. */
    public static final int AFTER_UPDATE_EVENT = BEFORE_UPDATE_EVENT << AFTER_EVENT_SHIFT;

    /** All ten, and two bits that stand for no event here. */
    public static final int ALL_EVENTS = 0xF300F3;

    private ReplicationEventTypes() {}
}
