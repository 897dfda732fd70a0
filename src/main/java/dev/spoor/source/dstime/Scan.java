package dev.spoor.source.dstime;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** One pass over the markers of all tables. */
public interface Scan {

    /** Claims the next few markers; null at the end. The claim before has been read by now. */
    @Nullable
    Claim next() throws SQLException;
}
