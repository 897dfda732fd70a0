package dev.spoor.filter.script.view;

import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The argument of a script's {@code filter}. */
public final class ReplDBMSEvent {
    private final DBMSEvent event;
    private final long seqno;
    private final int fragment;
    private String shardId;

    ReplDBMSEvent(DBMSEvent event, long seqno, int fragment, String shardId) {
        this.event = event;
        this.seqno = seqno;
        this.fragment = fragment;
        this.shardId = shardId;
    }

    public DBMSEvent getDBMSEvent() {
        return event;
    }

    public List<DBMSData> getData() {
        return event.getData();
    }

    /** Counts the transactions that the script has seen since it was prepared. */
    public long getSeqno() {
        return seqno;
    }

    public int getFragno() {
        return fragment;
    }

    public boolean getLastFrag() {
        return event.isLastFrag();
    }

    public String getEventId() {
        return event.getEventId();
    }

    /** The schema of the first change. */
    public String getShardId() {
        return shardId;
    }

    public void setShardId(String other) {
        shardId = other;
    }

    public String getSourceId() {
        return "spoor";
    }

    /** The seqno at which counting began. */
    public long getEpochNumber() {
        return 0;
    }

    public Timestamp getExtractedTstamp() {
        return event.getSourceTstamp();
    }

    /** The seconds since the commit. */
    public double getAppliedLatency() {
        return Duration.between(getExtractedTstamp().toInstant(), Instant.now()).toMillis() / 1000.0;
    }

    public @Nullable String getMetadataOption(String name) {
        return event.getMetadataOptionValue(name);
    }

    public void setMetadataOption(String name, String value) {
        event.setMetaDataOption(name, value);
    }
}
