package dev.spoor.source.dstime;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** What differs between the two ways to treat markers: what a scan finds, and how progress is remembered. */
interface Markers {

    Scan scan() throws SQLException;

    /** The position of a delivery with this number, which is higher than all before it. */
    DstimePosition issue(long number, @Nullable Claim delivered) throws SQLException;

    /** Whether a scan that found nothing has still moved the position. */
    boolean movesWhenIdle();

    /** Every sink holds all up to here durably. */
    void acknowledge(DstimePosition delivered) throws SQLException;
}
