package dev.spoor.sink.jdbc.postgres;

import dev.spoor.change.SpoorException;
import dev.spoor.jdbc.Sql;
import dev.spoor.postgres.Quote;
import dev.spoor.sink.Procedure.Direction;
import dev.spoor.sink.Procedure.Parameter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds an exit's procedure or function in the catalog. */
final class Routines {
    private static final String SIGNATURE = "(OUT result int, OUT returnMsg text, ...)";

    /** A bare name is looked for on the search path. A name in quotes keeps its letter case, as in SQL. */
    private static final String FIND = """
            SELECT p.oid, n.nspname, p.proname, p.prokind, p.proretset, p.oid::regprocedure::text AS signature,
                   has_function_privilege(p.oid, 'EXECUTE') AND has_schema_privilege(n.oid, 'USAGE') AS allowed
              FROM pg_proc p JOIN pg_namespace n ON n.oid = p.pronamespace, parse_ident(?) parts
             WHERE p.proname = parts[cardinality(parts)]::name
               AND CASE cardinality(parts) WHEN 1 THEN pg_function_is_visible(p.oid) WHEN 2 THEN n.nspname = parts[1]::name END
             ORDER BY signature""";

    /** With -1, a char parameter is bpchar, and not character, a cast to which would cut the value. */
    private static final String PARAMETERS = """
            SELECT coalesce(a.name, '') AS name, coalesce(a.mode, 'i') AS mode, format_type(a.type, -1) AS type,
                   CASE a.mode WHEN 'v' THEN 'P' ELSE t.typcategory END AS typcategory
              FROM pg_proc p, unnest(coalesce(p.proallargtypes, p.proargtypes::oid[]), p.proargnames, p.proargmodes)
                   WITH ORDINALITY a(type, name, mode, place) JOIN pg_type t ON t.oid = a.type
             WHERE p.oid = ?::oid ORDER BY a.place""";

    private static final Pattern NAME =
            Pattern.compile("(?:(?:[\\p{L}_][\\p{L}\\d_$]*|(?:\"[^\"]+\")+)(?:\\.(?!$)|$)){1,2}");

    private record Found(long oid, String quoted, String kind, boolean set, String signature, boolean allowed) {}

    private record Declared(Parameter parameter, String category) {}

    private final Sql sql;
    private final String user;

    Routines(Sql sql, String user) {
        this.sql = sql;
        this.user = user;
    }

    Routine find(String name) throws SQLException {
        Found found = only(name);
        if (!found.allowed) {
            throw SpoorException.misconfigured("The user " + user + " may not run " + found.signature
                    + ". Grant it USAGE on" + " the schema, and: GRANT EXECUTE ON ROUTINE " + found.signature + " TO "
                    + Quote.name(user) + ";");
        }
        List<Declared> all = sql.list(PARAMETERS, Routines::declared, found.oid);
        if (found.set || !Set.of("f", "p").contains(found.kind) || !isOutput(all, 0, "N") || !isOutput(all, 1, "S")) {
            throw SpoorException.misconfigured(found.signature + " has the wrong signature. Declare it as " + name
                    + SIGNATURE + ": first a number and a text that come out, and no RETURNS.");
        }
        if (all.stream().anyMatch(each -> each.category.equals("P"))) {
            throw SpoorException.misconfigured(
                    found.signature + " has the wrong signature. Give each parameter one plain type, and no VARIADIC.");
        }
        return new Routine(
                found.quoted,
                found.kind.equals("f"),
                all.stream().map(Declared::parameter).toList());
    }

    private Found only(String name) throws SQLException {
        List<Found> all = !NAME.matcher(name).matches()
                ? List.of()
                : sql.list(
                        FIND,
                        row -> new Found(
                                row.getLong("oid"),
                                Quote.name(row.getString("nspname"), row.getString("proname")),
                                row.getString("prokind"),
                                row.getBoolean("proretset"),
                                row.getString("signature"),
                                row.getBoolean("allowed")),
                        name);
        if (all.isEmpty()) {
            throw SpoorException.misconfigured(
                    "The target has no procedure or function " + name + ". Create it there as " + name + SIGNATURE
                            + ", or write its name as SCHEMA.NAME, with double quotes where SQL needs them.");
        }
        if (all.size() > 1) {
            throw SpoorException.misconfigured("The target has several of that name: "
                    + all.stream().map(Found::signature).collect(Collectors.joining(" and "))
                    + ". Drop or rename all but one.");
        }
        return all.get(0);
    }

    private static Declared declared(ResultSet row) throws SQLException {
        Direction direction = switch (row.getString("mode")) {
            case "i", "v" -> Direction.IN;
            case "b" -> Direction.INOUT;
            default -> Direction.OUT;
        };
        return new Declared(
                new Parameter(row.getString("name"), direction, row.getString("type")), row.getString("typcategory"));
    }

    private static boolean isOutput(List<Declared> all, int place, String category) {
        if (place >= all.size()) {
            return false;
        }
        Parameter parameter = all.get(place).parameter;
        return parameter.direction() != Direction.IN
                && all.get(place).category.equals(category)
                && parameter.name().matches("[^$]+");
    }
}
