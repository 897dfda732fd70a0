package com.datamirror.ts.jrncontrol;

import dev.spoor.change.Journal;

/** Tells about the journal's columns, with which each source image ends. */
public final class JournalControlFieldRegistry {
    private JournalControlFieldRegistry() {}

    /** How many there are. */
    public static int getNumberOfJournalControlFields() {
        return Journal.Field.values().length;
    }
}
