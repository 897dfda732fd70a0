package dev.spoor.sink.jdbc.mysql;

import dev.spoor.change.Row;
import dev.spoor.jdbc.Sql;
import dev.spoor.sink.jdbc.Mapping;
import dev.spoor.sink.jdbc.plain.Statements;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;

/** A way to insert many rows that costs the server less than parsing them in a statement. */
interface Loading {
    /** Returns the number of rows, or -1 if they must go another way. */
    long load(Mapping mapping, Statements table, List<Row> rows) throws SQLException;

    /** Each needs MariaDB's driver. With a pool on another, not even its classes need be there. */
    static Loading of(TargetSession session, Literals text) throws SQLException {
        Sql sql = session.sql();
        if (!sql.connection().getMetaData().getDriverName().startsWith("MariaDB")
                || !sql.connection().isWrapperFor(org.mariadb.jdbc.Connection.class)) {
            return (mapping, table, rows) -> -1;
        }
        org.mariadb.jdbc.Connection driver = sql.connection().unwrap(org.mariadb.jdbc.Connection.class);
        return BulkExecute.isServedBy(driver)
                ? new BulkExecute(driver.getClient(), text.room())
                : new LoadData(session, driver);
    }

    /** While it loads, the connection takes no query. */
    static boolean asksTheServer(Statements table) {
        return Arrays.stream(cellsOf(table)).anyMatch(Cell::asksTheServer);
    }

    /** One for each writable column. */
    static Cell[] cellsOf(Statements table) {
        return Arrays.stream(table.writable())
                .mapToObj(column -> ((MySqlSlot) table.slot(column)).cell)
                .toArray(Cell[]::new);
    }
}
