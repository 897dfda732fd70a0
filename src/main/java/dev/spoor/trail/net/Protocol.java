package dev.spoor.trail.net;

/** What both ends agree on. A reply is a gzip stream of frames, each of which starts with one of the tags here. */
public final class Protocol {
    /** Every reply has this header, with the version. It tells a trail from any other server. */
    public static final String HEADER = "Spoor-Trail";

    public static final String VERSION = "1";

    /** A length, and that many bytes. It ends the reply. */
    static final int ANSWER = 'A';

    /** A segment, an offset, and the block as it lies there. */
    static final int BLOCK = 'B';

    /** Nothing has come for a while, but the connection is sound. */
    static final int IDLE = 'I';

    /** The kind of a SpoorException, and its message. It ends the reply. */
    static final int FAILURE = 'F';

    /** The requests. */
    public enum Call {
        SUMMARY("GET", "/trail"),
        CONTENTS("GET", "/trail/contents"),
        BLOCKS("GET", "/trail/blocks"),
        HOLD("PUT", "/trail/reader"),
        FORGET("DELETE", "/trail/reader");

        public final String method;
        public final String path;

        Call(String method, String path) {
            this.method = method;
            this.path = path;
        }
    }

    private Protocol() {}
}
