package dev.spoor.source.dstime;

/**
 * A marker that stays where it is.
 *
 * @param id tells it from the others of its table and bucket
 * @param bucket its DSTIME
 * @param code see {@link Claim.Rows#present}
 * @param open whether its bucket had yet to end at the scan's start, so that another change may hide behind it
 */
public record Marker(String id, long bucket, int code, boolean open) {
    public static final int UPDATE = 0;
    public static final int INSERT = 1;
    public static final int DELETE = 2;
}
