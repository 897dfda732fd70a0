package dev.spoor.cli.demo;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.postgresql.util.PSQLState;

/** One of the demo's two databases. */
final class ShopDatabase implements AutoCloseable {
    private final String url;
    private final Connection connection;

    ShopDatabase(String url) throws SQLException {
        this.url = url;
        connection = DriverManager.getConnection(url);
    }

    String url() {
        return url;
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** A table that Spoor has not created yet reads as no rows and no columns. */
    Rows query(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> columns = new ArrayList<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                columns.add(result.getMetaData().getColumnLabel(column));
            }
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= columns.size(); column++) {
                    row.add(Objects.requireNonNullElse(result.getString(column), "NULL"));
                }
                rows.add(row);
            }
            return new Rows(columns, rows);
        } catch (SQLException e) {
            if (PSQLState.UNDEFINED_TABLE.getState().equals(e.getSQLState())) {
                return new Rows(List.of(), List.of());
            }
            throw e;
        }
    }

    /** The rows of a table that meet a condition, each as one text, in an order that both sides agree on. */
    Rows contentOf(String table, String condition) throws SQLException {
        return query("select t::text from " + table + " t where " + condition + " order by 1");
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
