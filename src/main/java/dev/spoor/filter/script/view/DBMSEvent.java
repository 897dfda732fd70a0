package dev.spoor.filter.script.view;

import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the source logged of one transaction, or of one fragment of it. */
public final class DBMSEvent {
    private final Options metadata = new Options();
    private final Options options = new Options();
    private final List<DBMSData> data;
    private final Object position;
    private final Instant commitTime;
    private final boolean last;

    DBMSEvent(List<DBMSData> data, Object position, Instant commitTime, boolean last) {
        this.data = data;
        this.position = position;
        this.commitTime = commitTime;
        this.last = last;
    }

    public List<DBMSData> getData() {
        return data;
    }

    public String getEventId() {
        return position.toString();
    }

    public boolean isLastFrag() {
        return last;
    }

    public Timestamp getSourceTstamp() {
        return Timestamp.from(commitTime);
    }

    public List<ReplOption> getOptions() {
        return options.list;
    }

    public List<ReplOption> getMetadata() {
        return metadata.list;
    }

    public @Nullable String getMetadataOptionValue(String name) {
        return metadata.get(name);
    }

    public void setMetaDataOption(String name, String value) {
        metadata.set(name, value);
    }

    public void addMetadataOption(String name, String value) {
        metadata.add(name, value);
    }

    public @Nullable String removeMetadataOption(String name) {
        return metadata.remove(name);
    }
}
