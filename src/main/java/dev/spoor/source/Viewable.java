package dev.spoor.source;

/** A source that has the tables themselves, and not only their changes. */
public interface Viewable extends Source {
    /** Connects, and takes no lock. The subscription may be running, here or elsewhere. */
    View view();
}
