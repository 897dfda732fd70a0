package com.datamirror.ts.target.publication;

import com.datamirror.ts.target.publication.userexit.JournalHeaderIF;
import java.sql.Timestamp;

/** Every {@link JournalHeaderIF} that an exit gets is one of these. */
public abstract class UserExitJournalHeader implements JournalHeaderIF {
    /** The instant at which the source committed. */
    public abstract Timestamp getDSOutputTimestamp();
}
