package dev.spoor.exit.iidr;

import com.datamirror.ts.target.publication.UserExitJournalHeader;
import dev.spoor.change.Journal;
import dev.spoor.change.Journal.Field;
import java.sql.Timestamp;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A change's {@link Journal}, by IIDR's getters. */
final class JournalHeader extends UserExitJournalHeader {
    private final Journal journal;
    private final boolean beforeUpdate;

    JournalHeader(Journal journal, boolean beforeUpdate) {
        this.journal = journal;
        this.beforeUpdate = beforeUpdate;
    }

    @Nullable
    String get(Field field) {
        return beforeUpdate && field == Field.ENTTYP ? "UB" : journal.get(field);
    }

    /** Never null, since exits trim and compare these without a test. */
    private String text(Field field) {
        return Objects.requireNonNullElse(get(field), "");
    }

    @Override
    public Timestamp getDSOutputTimestamp() {
        return Timestamp.from(journal.transaction().commitTime());
    }

    @Override
    public String getCommitID() {
        return text(Field.CCID);
    }

    @Override
    public String getEntryType() {
        return text(Field.ENTTYP);
    }

    @Override
    public String getJournalCode() {
        return text(Field.CODE);
    }

    @Override
    public String getTimestamp() {
        return text(Field.TIMSTAMP);
    }

    @Override
    public String getUtcTimestamp() {
        return text(Field.UTC_TIMESTAMP);
    }

    @Override
    public String getLibrary() {
        return text(Field.LIBRARY);
    }

    @Override
    public String getObjectName() {
        return text(Field.OBJECT);
    }

    @Override
    public String getRelativeRecNum() {
        return text(Field.CNTRRN);
    }

    @Override
    public String getSeqNo() {
        return text(Field.SEQNO);
    }

    @Override
    public String getUserName() {
        return text(Field.USER);
    }

    @Override
    public String getJobUser() {
        return text(Field.JOBUSER);
    }

    @Override
    public String getJobName() {
        return text(Field.JOB);
    }

    @Override
    public String getJobNumber() {
        return text(Field.JOBNO);
    }

    @Override
    public String getJournalName() {
        return text(Field.JOURNAL);
    }

    @Override
    public String getMemberName() {
        return text(Field.MEMBER);
    }

    @Override
    public String getProgramName() {
        return text(Field.PROGRAM);
    }

    @Override
    public String getSystemName() {
        return text(Field.SYSTEM);
    }
}
