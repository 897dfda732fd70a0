package dev.spoor.testing;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** One connection, which runs scripts and gives rows as text. */
final class Session implements AutoCloseable {
    private final Server server;
    private final Connection connection;

    Session(Database database) {
        server = database.server();
        connection = Unchecked.get(database::connect);
    }

    List<String> query(String script) {
        return Unchecked.get(() -> {
            try (Statement statement = connection.createStatement()) {
                statement.setEscapeProcessing(false);
                List<String> rows = List.of();
                for (String part : server.partsOf(script)) {
                    boolean hasRows = statement.execute(part);
                    while (hasRows || statement.getUpdateCount() != -1) {
                        rows = hasRows ? rowsOf(statement.getResultSet()) : List.of();
                        hasRows = statement.getMoreResults();
                    }
                }
                return rows;
            }
        });
    }

    @Override
    public void close() {
        Unchecked.run(connection::close);
    }

    private static List<String> rowsOf(ResultSet result) throws SQLException {
        List<String> rows = new ArrayList<>();
        int columns = result.getMetaData().getColumnCount();
        while (result.next()) {
            StringJoiner row = new StringJoiner("|");
            for (int column = 1; column <= columns; column++) {
                row.add(Objects.requireNonNullElse(result.getString(column), "NULL"));
            }
            rows.add(row.toString());
        }
        return rows;
    }
}
