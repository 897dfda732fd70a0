package dev.spoor.source.mysql.binlog;

import com.github.shyiko.mysql.binlog.event.XAPrepareEventData;
import com.github.shyiko.mysql.binlog.event.deserialization.XAPrepareEventDataDeserializer;
import java.util.HexFormat;

/**
 * The end of an XA transaction's changes.
 *
 * @param xid as the log's XA COMMIT and XA ROLLBACK write it
 * @param commits whether it is a commit in one phase
 */
public record XaPrepare(String xid, boolean commits) {
    public static XaPrepare of(Event event) {
        XAPrepareEventData data = event.read(new XAPrepareEventDataDeserializer());
        String hex = HexFormat.of().formatHex(data.getData());
        int branch = 2 * data.getGtridLength();
        return new XaPrepare(
                "X'" + hex.substring(0, branch) + "',X'" + hex.substring(branch) + "'," + data.getFormatID(),
                data.isOnePhase());
    }
}
