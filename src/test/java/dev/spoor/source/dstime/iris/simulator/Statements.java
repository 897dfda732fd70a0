package dev.spoor.source.dstime.iris.simulator;

import dev.spoor.source.dstime.iris.simulator.Filer.Stored;
import dev.spoor.source.dstime.iris.simulator.Wire.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs one SQL statement for a job. */
final class Statements {
    private static final Map<String, String> ODBC_TYPES = Map.of("int", "integer", "char", "varchar");

    private final Job job;
    private final Simulator server;
    private final SqlText text;
    private final Tokens tokens;
    private final Filer filer;

    Statements(Job job, SqlText text) {
        this.job = job;
        this.text = text;
        server = job.server();
        tokens = text.tokens();
        filer = new Filer(job);
    }

    Reply run() {
        job.requireAlive();
        if (tokens.accept("SELECT")) {
            Select select = new Select(job, text);
            List<List<String>> rows = new ArrayList<>();
            select.rows().forEachRemaining(rows::add);
            return new Reply(rows, select.hasIntegerIds(), null);
        }
        if (!setsSession()) {
            server.require(job, "ALL");
            change();
        }
        tokens.expectEnd();
        return Reply.DONE;
    }

    private boolean setsSession() {
        if (tokens.accept("SET OPTION LOCK_TIMEOUT =")) {
            job.lockTimeoutSeconds = Integer.parseInt(text.value());
        } else if (tokens.accept("SET OPTION PKEY_IS_IDKEY =")) {
            job.primaryKeyIsIdKey = tokens.take().equals("TRUE");
        } else if (tokens.accept("SET TRANSACTION ISOLATION LEVEL READ")) {
            job.readsCommitted = tokens.take().equals("COMMITTED");
        } else if (tokens.accept("START TRANSACTION")) {
            job.begin();
        } else if (tokens.accept("COMMIT")) {
            job.commit();
        } else if (tokens.accept("ROLLBACK")) {
            job.rollBack();
        } else {
            return false;
        }
        return true;
    }

    private void change() {
        if (tokens.accept("CREATE TABLE")) {
            createTable(text.name());
        } else if (tokens.accept("CREATE FUNCTION")) {
            createFunction(text.name());
        } else if (tokens.accept("DROP TABLE")) {
            PersistentClass type = server.classOfTable(text.name());
            server.truncate(type);
            server.classes().remove(type);
        } else if (tokens.accept("DROP FUNCTION")) {
            if (server.functions().remove(text.name()) == null) {
                throw new SqlError(SqlError.NO_FUNCTION, "Function not found");
            }
        } else if (tokens.accept("TRUNCATE TABLE")) {
            server.truncate(server.classOfTable(text.name()));
        } else if (tokens.accept("GRANT")) {
            String action = tokens.take();
            tokens.expect("ON");
            List<String> objects = tokens.commaList(text::name);
            tokens.expect("TO");
            String user = text.name();
            objects.forEach(object -> server.grant(user, action + " ON " + object));
        } else if (job.inTransaction()) {
            changeRows();
        } else {
            job.begin();
            try {
                changeRows();
                job.commit();
            } finally {
                job.rollBack();
            }
        }
    }

    private void changeRows() {
        Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (tokens.accept("INSERT INTO")) {
            PersistentClass type = server.classOfTable(text.name());
            List<String> columns = tokens.parenthesized(text::name);
            tokens.expect("VALUES");
            tokens.parenthesized(text::value).forEach(value -> values.put(columns.get(values.size()), value));
            filer.file(type, filer.newId(type, values), new Stored(type, values), Filer.INSERT);
        } else if (tokens.accept("DELETE FROM")) {
            changeEach(text.name(), null);
        } else {
            tokens.expect("UPDATE");
            String table = text.name();
            tokens.expect("SET");
            do {
                String column = text.name();
                tokens.expect("=");
                values.put(column, text.value());
            } while (tokens.accept(","));
            changeEach(table, values);
        }
    }

    /** With no values it deletes. The marker goes under the row's own class, whichever table was named. */
    private void changeEach(String table, @Nullable Map<String, String> values) {
        PersistentClass type = server.classOfTable(table);
        new Select(job, text, table).rows().forEachRemaining(found -> {
            Stored old = filer.read(type, found.get(0));
            if (old != null && values == null) {
                filer.file(old.type(), found.get(0), null, Filer.DELETE);
            } else if (old != null && values != null) {
                Map<String, String> merged = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
                merged.putAll(old.values());
                merged.putAll(values);
                filer.file(old.type(), found.get(0), new Stored(old.type(), merged), Filer.UPDATE);
            }
        });
    }

    private void createTable(String name) {
        PersistentClass type = server.define(name.replace("_", ""), null)
                .table(name.substring(0, name.indexOf('.')), name.substring(name.indexOf('.') + 1));
        tokens.parenthesized(() -> tablePart(type));
    }

    private PersistentClass tablePart(PersistentClass type) {
        if (tokens.accept("%CLASSPARAMETER")) {
            String parameter = text.name();
            tokens.expect("=");
            return type.parameter(parameter, text.value());
        } else if (tokens.accept("CONSTRAINT")) {
            text.name();
            tokens.expect("PRIMARY KEY");
            List<String> key = tokens.parenthesized(text::name);
            return job.primaryKeyIsIdKey ? type.idKey(key) : type;
        }
        String column = text.name();
        String declared = text.type().toLowerCase(Locale.ROOT);
        tokens.accept("NOT NULL");
        return type.column(column, ODBC_TYPES.getOrDefault(declared.replaceFirst("\\(.*", ""), declared));
    }

    private void createFunction(String name) {
        List<String> parameters = tokens.parenthesized(() -> {
            String parameter = text.name();
            text.type();
            return parameter;
        });
        tokens.expect("RETURNS");
        text.type();
        tokens.expect("PROCEDURE LANGUAGE OBJECTSCRIPT");
        if (server.functions().putIfAbsent(name, new ObjectScript(parameters, tokens.take())) != null) {
            throw new SqlError(SqlError.FUNCTION_EXISTS, "Method or Query name not unique");
        }
    }
}
