package dev.spoor.trial;

/** Something that an exit did in a trial. The text begins with the exit's name. */
public record Note(Kind kind, String text) {
    public enum Kind {
        /** It wrote to the event log. */
        LOG,
        /** It kept a change from being written. */
        VETO,
        /** It changed values. */
        EDIT,
        /** It deferred a commit, or no sample is of its tables. */
        NOTE,
        /** It needs the target's database, so the trial went on without it. */
        SKIP
    }
}
