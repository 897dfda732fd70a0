package dev.spoor.source.dstime.iris.simulator;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.spoor.source.dstime.iris.simulator.Wire.Reply;
import dev.spoor.source.dstime.iris.simulator.Wire.Request;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** JDBC over a wire. A method that is not here fails, so this is also the list of what Spoor asks of a driver. */
final class JdbcView {
    private final Wire wire;

    private interface Methods {
        @Nullable
        Object call(String name, @Nullable Object[] arguments) throws SQLException, IOException;
    }

    private JdbcView(Wire wire) {
        this.wire = wire;
    }

    static Connection connect(Wire wire, String user, String password) throws SQLException {
        JdbcView view = new JdbcView(wire);
        view.send(user, List.of(password));
        return view.connection();
    }

    static SQLException linkFailure(Exception cause) {
        return new SQLException("Communication link failure: " + cause.getMessage(), "08S01", SqlError.LINK_LOST);
    }

    private Connection connection() {
        return view(Connection.class, (name, arguments) -> switch (name) {
            case "createStatement" -> statement("");
            case "prepareStatement" -> statement(String.valueOf(arguments[0]));
            case "close", "abort" -> {
                wire.close();
                yield null;
            }
            default -> throw new SQLFeatureNotSupportedException(name);
        });
    }

    private PreparedStatement statement(String prepared) {
        Map<Object, String> parameters = new TreeMap<>();
        return view(PreparedStatement.class, (name, arguments) -> switch (name) {
            case "setObject" -> {
                Object value = arguments[1];
                String text = value instanceof byte[] bytes ? new String(bytes, ISO_8859_1) : String.valueOf(value);
                yield parameters.put(
                        arguments[0], value == null ? SqlText.NULL : text.isEmpty() ? SqlText.EMPTY : text);
            }
            case "executeQuery" -> result(send(prepared, List.copyOf(parameters.values())));
            case "executeUpdate" ->
                send(prepared, List.copyOf(parameters.values())).rows().size();
            case "execute" ->
                !send(String.valueOf(arguments[0]), List.of()).rows().isEmpty();
            case "close", "setEscapeProcessing" -> null;
            default -> throw new SQLFeatureNotSupportedException(name);
        });
    }

    private static ResultSet result(Reply reply) {
        AtomicInteger row = new AtomicInteger(-1);
        return view(ResultSet.class, (name, arguments) -> switch (name) {
            case "next" -> row.incrementAndGet() < reply.rows().size();
            case "getMetaData" ->
                view(ResultSetMetaData.class, (asked, column) -> reply.integerIds() ? Types.INTEGER : Types.VARCHAR);
            case "close" -> null;
            default -> value(name, reply.rows().get(row.get()).get(Integer.parseInt(arguments[0] + "") - 1));
        });
    }

    private static @Nullable Object value(String getter, String stored) throws SQLException {
        String text = stored.equals(SqlText.NULL) ? null : stored.equals(SqlText.EMPTY) ? "" : stored;
        return switch (getter) {
            case "getString" -> text;
            case "getBytes" -> text == null ? null : text.getBytes(ISO_8859_1);
            case "getInt" -> text == null ? 0 : Integer.parseInt(text);
            case "getLong" -> text == null ? 0 : Long.parseLong(text);
            default -> throw new SQLFeatureNotSupportedException(getter);
        };
    }

    private Reply send(String sql, List<String> parameters) throws SQLException {
        try {
            Reply reply = wire.send(new Request(sql, parameters));
            SqlError error = reply.error();
            if (error != null) {
                throw new SQLException(error.getMessage(), error.state(), error.code());
            }
            return reply;
        } catch (IOException | ClassNotFoundException e) {
            throw linkFailure(e);
        }
    }

    private static <T> T view(Class<T> type, Methods methods) {
        return type.cast(Proxy.newProxyInstance(
                JdbcView.class.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> methods.call(method.getName(), arguments)));
    }
}
