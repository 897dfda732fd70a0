package example;

import com.datamirror.ts.target.publication.userexit.DataRecordIF;
import com.datamirror.ts.target.publication.userexit.ReplicationEventIF;
import com.datamirror.ts.target.publication.userexit.ReplicationEventPublisherIF;
import com.datamirror.ts.target.publication.userexit.ReplicationEventTypes;
import com.datamirror.ts.target.publication.userexit.UserExitException;
import com.datamirror.ts.target.publication.userexit.UserExitIF;
import java.util.Locale;

/** An exit in IIDR's API: it writes the column that its parameter names in capitals. */
public class UpperCase implements UserExitIF {
    private String column;

    @Override
    public void init(ReplicationEventPublisherIF publisher) {
        column = publisher.getParameter();
        publisher.subscribeEvent(ReplicationEventTypes.BEFORE_INSERT_EVENT | ReplicationEventTypes.BEFORE_UPDATE_EVENT);
    }

    @Override
    public boolean processReplicationEvent(ReplicationEventIF event) throws UserExitException {
        DataRecordIF row = event.getData();
        if (!row.isNull(column)) {
            row.setString(column, row.getString(column).toUpperCase(Locale.ROOT));
        }
        return true;
    }

    @Override
    public void finish() {}
}
