package dev.spoor.exit;

import dev.spoor.jdbc.SqlFailures;
import dev.spoor.sink.SharedDatabase;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** The sink's connection, or a statement or a result of it, as an exit gets it. */
final class SharedConnection implements InvocationHandler {
    private static final String NOT_ALLOWED = "2D000";
    private static final Pattern ENDS_THE_TRANSACTION = Pattern.compile(
            "(?i)\\s*(commit|end|abort|begin\\s*(;|$)|(start|prepare)\\s+transaction|rollback(?!\\s+(\\w+\\s+)?to\\b))(?!\\w)");

    /** These lead back to the connection, so they are wrapped too. */
    private static final Set<Class<?>> WRAPPED = Set.of(
            Statement.class, PreparedStatement.class, CallableStatement.class, ResultSet.class, DatabaseMetaData.class);

    private static final Set<String> RUNS_SQL =
            Set.of("setSavepoint", "releaseSavepoint", "rollback", "insertRow", "updateRow", "deleteRow", "refreshRow");
    private static final Set<String> TAKES_SQL = Set.of("prepareStatement", "prepareCall", "addBatch");
    private static final Set<String> FIXED =
            Set.of("setReadOnly", "setTransactionIsolation", "setSchema", "setCatalog");

    private final Loan loan;
    private final Object real;
    private final @Nullable Object root;

    private SharedConnection(Loan loan, Object real, @Nullable Object root) {
        this.loan = loan;
        this.real = real;
        this.root = root;
    }

    static Connection of(Connection real, Loan loan) {
        return (Connection) wrap(Connection.class, new SharedConnection(loan, real, null));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] given) throws Throwable {
        String name = method.getName();
        Object[] arguments = given == null ? new Object[0] : given;
        if (name.equals("equals")) {
            return proxy == arguments[0];
        }
        if (name.equals("getConnection")) {
            return root;
        }
        if (name.equals("isWrapperFor")) {
            return ((Class<?>) arguments[0]).isInstance(proxy);
        }
        if (name.equals("unwrap")) {
            if (((Class<?>) arguments[0]).isInstance(proxy)) {
                return proxy;
            }
            throw new SQLException("An exit cannot unwrap the shared connection. Use plain JDBC.", NOT_ALLOWED);
        }
        if (root == null && name.equals("close")) {
            return null;
        }
        refuseControl(name, arguments);
        boolean runsSql = name.startsWith("execute") || RUNS_SQL.contains(name);
        Object result = runsSql ? loan.run(() -> pass(method, arguments)) : pass(method, arguments);
        return result != null && WRAPPED.contains(method.getReturnType())
                ? wrap(method.getReturnType(), new SharedConnection(loan, result, root == null ? proxy : root))
                : result;
    }

    private void refuseControl(String name, Object[] arguments) throws SQLException {
        boolean ends = root == null
                && (name.equals("commit")
                        || name.equals("abort")
                        || (name.equals("rollback") && arguments.length == 0)
                        || (name.equals("setAutoCommit") && arguments[0].equals(true)));
        boolean endsBySql = (name.startsWith("execute") || TAKES_SQL.contains(name))
                && arguments.length > 0
                && arguments[0] instanceof String sql
                && (ENDS_THE_TRANSACTION.matcher(sql).lookingAt() || loan.wouldCommit(sql));
        if (ends || endsBySql) {
            throw new SQLException(SharedDatabase.CANNOT_END, NOT_ALLOWED);
        }
        if (FIXED.contains(name)) {
            throw new SQLException("An exit cannot call " + name + " on the shared connection.", NOT_ALLOWED);
        }
    }

    private @Nullable Object pass(Method method, Object[] arguments) throws SQLException {
        try {
            return method.invoke(real, arguments);
        } catch (InvocationTargetException thrown) {
            if (thrown.getCause() instanceof SQLException failure) {
                loan.failed(failure);
                throw SqlFailures.wouldEndTransaction(failure)
                        ? new SQLException(SharedDatabase.CANNOT_END, NOT_ALLOWED, failure)
                        : failure;
            }
            throw ExceptionUtils.<RuntimeException>asRuntimeException(thrown.getTargetException());
        } catch (IllegalAccessException impossible) {
            throw new LinkageError(impossible.getMessage(), impossible);
        }
    }

    private static Object wrap(Class<?> type, SharedConnection handler) {
        return Proxy.newProxyInstance(SharedConnection.class.getClassLoader(), new Class<?>[] {type}, handler);
    }
}
