package dev.spoor.trail;

/** The trail's writer as a reader in the same run sees it, where that run ends once it has caught up. */
public enum Neighbour {
    /** The writer runs elsewhere, or goes on for ever. */
    NONE,
    /** The reader waits, or it could end before the writer has. */
    CATCHING_UP,
    /** Nothing more will come, so the reader must not wait for copies. */
    ENDED
}
