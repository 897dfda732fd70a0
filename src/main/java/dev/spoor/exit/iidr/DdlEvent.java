package dev.spoor.exit.iidr;

import com.datamirror.ts.target.publication.userexit.CommitReasonTypes;
import com.datamirror.ts.target.publication.userexit.SubscriptionEventIF;
import dev.spoor.change.SchemaChange;
import java.sql.Timestamp;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A schema change, as a subscription's exit gets it. */
final class DdlEvent implements SubscriptionEventIF {
    private final int type;
    private final Publisher publisher;
    private final Instant time = Instant.now();
    private SchemaChange change;

    DdlEvent(int type, SchemaChange change, Publisher publisher) {
        this.type = type;
        this.change = change;
        this.publisher = publisher;
    }

    /** As the exit has left it. */
    SchemaChange change() {
        return change;
    }

    @Override
    public int getEventType() {
        return type;
    }

    @Override
    public int getCommitReason() {
        return CommitReasonTypes.SOURCE_COMMIT;
    }

    /** Not every log tells when the source made the change. */
    @Override
    public Timestamp getCommitTimeStamp() {
        return Timestamp.from(time);
    }

    @Override
    public void logEvent(@Nullable String message) {
        publisher.logEvent(message);
    }

    @Override
    public String[] getDdlStatements() {
        return new String[] {change.statement()};
    }

    @Override
    public void setDdlStatement(String[] statements) {
        String text = String.join("; ", statements);
        if (text.isBlank()) {
            change = change.withFate(SchemaChange.Fate.DROPPED);
        } else if (!text.equals(change.statement())) {
            change = change.rewritten(text);
        }
    }

    @Override
    public String getDdlSchema() {
        return change.before().schema();
    }

    @Override
    public String getDdlTableSchema() {
        return change.before().schema();
    }

    @Override
    public String getDdlTableName() {
        return change.before().name();
    }
}
