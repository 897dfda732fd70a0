package dev.spoor.exit.iidr;

import com.datamirror.ts.target.publication.userexit.CommitReasonTypes;
import com.datamirror.ts.target.publication.userexit.SubscriptionEventIF;
import dev.spoor.exit.Commit;
import java.sql.Timestamp;
import org.jspecify.annotations.Nullable;

/** What a subscription's exit gets from Spoor. Cast its event to this to learn which commit it is. */
public final class CommitEvent implements SubscriptionEventIF {
    private final int type;
    private final Commit commit;
    private final Publisher publisher;

    CommitEvent(int type, Commit commit, Publisher publisher) {
        this.type = type;
        this.commit = commit;
        this.publisher = publisher;
    }

    /** The source's id of the transaction, as the journal header has it. Empty for a copy or a mere position. */
    public String getCommitID() {
        return commit.id();
    }

    /** The same if a call is repeated after a crash, and different for each source transaction. */
    public String getPosition() {
        return commit.position();
    }

    @Override
    public int getEventType() {
        return type;
    }

    @Override
    public int getCommitReason() {
        return switch (commit.reason()) {
            case SOURCE -> CommitReasonTypes.SOURCE_COMMIT;
            case COPY -> CommitReasonTypes.REFRESH;
            case PROGRESS -> CommitReasonTypes.REPORT_POSITION;
            case SHUTDOWN -> CommitReasonTypes.SHUTDOWN;
        };
    }

    @Override
    public Timestamp getCommitTimeStamp() {
        return Timestamp.from(commit.time());
    }

    @Override
    public void logEvent(@Nullable String message) {
        publisher.logEvent(message);
    }

    @Override
    public String[] getDdlStatements() {
        return new String[0];
    }

    @Override
    public void setDdlStatement(String[] statements) {
        throw new IllegalStateException("A commit has no DDL statements. Test getEventType before setDdlStatement.");
    }

    @Override
    public @Nullable String getDdlSchema() {
        return null;
    }

    @Override
    public @Nullable String getDdlTableSchema() {
        return null;
    }

    @Override
    public @Nullable String getDdlTableName() {
        return null;
    }
}
