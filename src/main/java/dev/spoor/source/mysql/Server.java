package dev.spoor.source.mysql;

import dev.spoor.change.Table;
import dev.spoor.jdbc.Sql;
import dev.spoor.mysql.Connections;
import dev.spoor.mysql.Flavor;
import dev.spoor.mysql.Quote;
import dev.spoor.mysql.Relation;
import dev.spoor.source.mysql.statement.Name;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * The server, as it is set now.
 *
 * @param instance see {@link Connections#instance}
 * @param database the URL's; may be empty
 * @param account the user, as GRANT names it
 */
record Server(Flavor flavor, Map<String, String> settings, String instance, String database, String account) {
    private static final String SETTINGS = """
            SHOW GLOBAL VARIABLES WHERE variable_name IN ('log_bin', 'binlog_format', 'binlog_row_image',
              'binlog_row_metadata', 'binlog_row_value_options', 'gtid_mode', 'server_id', 'server_uuid',
              'lower_case_table_names', 'log_slave_updates', 'log_replica_updates')""";

    static Server read(Sql sql) throws SQLException {
        Map<String, String> settings = new HashMap<>();
        sql.list(SETTINGS, row -> settings.put(row.getString(1), row.getString(2)));
        String instance = Connections.instance(sql);
        String user = sql.text("SELECT CURRENT_USER()");
        int at = user.lastIndexOf('@');
        return new Server(
                Flavor.of(sql),
                settings,
                instance,
                instance.substring(instance.indexOf(' ') + 1),
                Quote.name(user.substring(0, at)) + "@" + Quote.name(user.substring(at + 1)));
    }

    /** Empty if this kind of server has no such setting. */
    String setting(String name) {
        return settings.getOrDefault(name, "");
    }

    boolean isMariaDb() {
        return flavor.isMariaDb();
    }

    /** Tells it from the other servers that replicate with it, and outlasts a restart. */
    String identity() {
        return setting(isMariaDb() ? "server_id" : "server_uuid");
    }

    boolean hasGtids() {
        return isMariaDb() || setting("gtid_mode").equals("ON");
    }

    /** The name of a table or a database, such that two are equal if the server takes them for the same. */
    String folded(String name) {
        return setting("lower_case_table_names").equals("0") ? name : name.toLowerCase(Locale.ROOT);
    }

    /** As the catalog has a name that a statement gives. */
    Name stored(Name name) {
        return setting("lower_case_table_names").equals("1") ? folded(name) : name;
    }

    Table tableOf(Relation relation) {
        return relation.table(folded(relation.schema()).equals(folded(database)));
    }

    Name folded(Name name) {
        return new Name(folded(name.database()), folded(name.name()));
    }
}
