package dev.spoor.sink.jdbc;

import dev.spoor.change.Bookmark;
import dev.spoor.change.Catalog;
import dev.spoor.change.Finding;
import dev.spoor.change.SpoorException;
import dev.spoor.change.SpoorException.Kind;
import dev.spoor.change.Table;
import dev.spoor.change.Transaction;
import dev.spoor.sink.Sink;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A database as a sink. The bookmark is a row in it, and commits with the data. */
public final class JdbcSink implements Sink {
    private final JdbcOptions options;
    private final Consumer<List<String>> conflictLog;
    private volatile @Nullable Session session;
    private Bookmark bookmark = Bookmark.NONE;

    private record Session(Target target, Bookmarks bookmarks, TargetTables tables, TargetTransaction transaction) {}

    private interface Work<T> {
        T run(Session session) throws SQLException;
    }

    /** The conflicts that were settled go to the log, a sentence each. */
    public JdbcSink(JdbcOptions options, Consumer<List<String>> conflictLog) {
        this.options = options;
        this.conflictLog = conflictLog;
    }

    @Override
    public Bookmark open() {
        bookmark = withSession(session -> {
            session.bookmarks.lock();
            Finding.requireNone(Kind.MISCONFIGURED, session.bookmarks.check());
            Bookmark fenced = session.bookmarks.fence();
            session.target.sql().connection().commit();
            return fenced;
        });
        return bookmark;
    }

    @Override
    public Bookmark peek() {
        return withSession(session ->
                session.bookmarks.exist() && session.bookmarks.check().isEmpty()
                        ? session.bookmarks.read()
                        : Bookmark.NONE);
    }

    @Override
    public List<Finding> check(Catalog catalog, Bookmark held) {
        return withSession(session -> {
            List<Finding> findings = new ArrayList<>(session.bookmarks.check());
            findings.addAll(session.tables.check(catalog, catalog.tables(), held));
            return findings.stream().distinct().toList();
        });
    }

    @Override
    public void prepare(Catalog catalog, Bookmark held) {
        // The tables that it holds are looked at when they first change, so that a restart is quick.
        List<Table> arriving = catalog.tables().stream()
                .filter(table -> !held.holds(table.id()))
                .toList();
        if (arriving.isEmpty()) {
            return;
        }
        withSession(session -> {
            boolean underWay = !held.tables().isEmpty();
            Finding.requireNone(
                    underWay ? Kind.STOPPED : Kind.MISCONFIGURED, session.tables.check(catalog, arriving, held));
            session.tables.admit(arriving);
            return true;
        });
    }

    @Override
    public int changesPerCommit() {
        return withSession(session -> session.transaction.changesPerCommit());
    }

    @Override
    public void write(List<Transaction> transactions) {
        withSession(session -> {
            session.transaction.write(transactions, bookmark);
            return true;
        });
    }

    @Override
    public void commit(Bookmark next) {
        withSession(session -> {
            session.bookmarks.save(next);
            session.transaction.commit();
            return true;
        });
        bookmark = next;
    }

    @Override
    public void rollback() {
        withSession(session -> {
            session.transaction.rollback();
            return true;
        });
    }

    @Override
    public boolean forget() {
        return withSession(session -> {
            session.bookmarks.lock();
            boolean existed = session.bookmarks.exist() && session.bookmarks.delete();
            session.target.sql().connection().commit();
            return existed;
        });
    }

    @Override
    public void interrupt() {
        Session open = session;
        if (open != null) {
            open.target.sql().abort();
        }
    }

    @Override
    public void close() {
        Session open = session;
        if (open != null) {
            open.target.close();
        }
    }

    private <T> T withSession(Work<T> work) {
        try {
            Session open = session;
            if (open == null) {
                open = connect();
                session = open;
            }
            return work.run(open);
        } catch (SQLException failure) {
            throw options.database().explain(failure);
        }
    }

    private Session connect() throws SQLException {
        Target target = dialect().connect(options.database());
        Bookmarks bookmarks = new Bookmarks(options, target);
        TargetTables tables = new TargetTables(options, target, bookmarks);
        return new Session(target, bookmarks, tables, new TargetTransaction(options, target, tables, conflictLog));
    }

    private Dialect dialect() throws SQLException {
        String protocol = options.database().protocol();
        List<String> known = new ArrayList<>();
        for (Dialect dialect : ServiceLoader.load(Dialect.class, Dialect.class.getClassLoader())) {
            if (dialect.protocol().equals(protocol)) {
                return dialect;
            }
            known.add(dialect.protocol() + "//HOST:PORT/DATABASE?user=NAME");
        }
        throw SpoorException.misconfigured(options.place() + ": Spoor cannot write to " + options.database()
                + ". Write the URL as " + String.join(" or ", known) + ".");
    }
}
