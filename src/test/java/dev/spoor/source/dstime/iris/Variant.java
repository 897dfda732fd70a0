package dev.spoor.source.dstime.iris;

import static org.assertj.core.api.Assertions.assertThat;

/** The protocol, and five ways to get it wrong. Each differs from what is shipped in one point. */
enum Variant {
    SOUND,

    /** A change between the read and the kill loses its marker. */
    READ_DELIVER_KILL,

    /** The pending rows are only in memory, so a crash loses them. */
    KILL_WITH_NO_PENDING_RECORD,

    /** Nothing waits for a row that is not there, so a delete goes out that is then rolled back. */
    READ_COMMITTED_ONLY,

    /** A writer slips in, and what is read of its row is rolled back. */
    UNLOCK_BEFORE_THE_READ,

    /** As with %NOLOCK, or object concurrency 0. */
    WRITERS_TAKE_NO_LOCK;

    private static final String LOCK =
            "set got = ($classmethod(className, \"%LockId\", $piece(ids, $char(1), n), isShared) = 1) _ got";

    /** Spoor's functions as this variant has them. */
    String functions() {
        String script = Functions.script();
        return switch (this) {
            case READ_DELIVER_KILL -> killingLast(script);
            case READ_COMMITTED_ONLY ->
                edit(
                        script,
                        LOCK + ", n = n - 1",
                        "if $data(^Demo.PatientD($piece(ids, $char(1), n))) { " + LOCK
                                + " } else { set got = 1 _ got } set n = n - 1");
            case UNLOCK_BEFORE_THE_READ ->
                edit(
                        script,
                        LOCK + ", n = n - 1",
                        LOCK + " do $classmethod(className, \"%UnlockId\", $piece(ids, $char(1), n), isShared, 1)"
                                + " set n = n - 1");
            case SOUND, KILL_WITH_NO_PENDING_RECORD, WRITERS_TAKE_NO_LOCK -> script;
        };
    }

    /** A marker stays until its row is delivered. Meanwhile it is not claimed again, and is no sign of a truncate. */
    private static String killingLast(String script) {
        String claim = "set ^spoorCdc(reader, \"pending\", id) = $increment(^spoorCdc) _ \" \" _ code";
        String once =
                "if $data(^spoorCdc(reader, \"pending\", id)) = 0 { " + claim + ", ^seenIn(reader, id) = bucket }";
        String forget = "kill ^spoorCdc(className, \"pending\", id)";
        String leaving = edit(edit(script, "kill ^OBJ.DSTIME(className, bucket, id)", ""), claim, once);
        return edit(
                edit(leaving, "if code = 1,", "if 0,"),
                forget,
                forget + ", ^OBJ.DSTIME(className, $get(^seenIn(className, id), 0), id)");
    }

    private static String edit(String script, String old, String replacement) {
        assertThat(script).containsOnlyOnce(old);
        return script.replace(old, replacement);
    }
}
