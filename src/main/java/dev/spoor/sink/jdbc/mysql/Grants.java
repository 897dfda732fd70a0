package dev.spoor.sink.jdbc.mysql;

import dev.spoor.jdbc.Sql;
import dev.spoor.mysql.Quote;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** The session's rights. Only SHOW GRANTS has those that come through roles. */
final class Grants {
    private static final int NO_GRANT_TABLES = 1290;
    private static final String NAME = "(\\*|(?:`[^`]*`)+)";
    private static final Pattern LINE =
            Pattern.compile("(GRANT|REVOKE) (.+?) ON " + NAME + "\\." + NAME + " (?:TO|FROM) ", Pattern.DOTALL);
    private static final Pattern WILDCARD = Pattern.compile("\\\\?.", Pattern.DOTALL);

    private record Grant(boolean revokes, List<String> rights, Pattern database, String table) {
        boolean covers(String right, String schema, String name) {
            return (rights.contains(right) || rights.contains("ALL PRIVILEGES"))
                    && database.matcher(schema).matches()
                    && (table.equals("*") || table.equalsIgnoreCase(Quote.name(name)));
        }
    }

    private final List<Grant> grants;
    private final String account;

    Grants(Sql sql) throws SQLException {
        grants = lines(sql).stream()
                .map(LINE::matcher)
                .filter(Matcher::lookingAt)
                .map(line -> new Grant(
                        line.group(1).equals("REVOKE"),
                        List.of(line.group(2).split(", ", -1)),
                        databases(line.group(3)),
                        line.group(4)))
                .toList();
        String user = sql.text("SELECT current_user()");
        account = Quote.text(StringUtils.substringBeforeLast(user, "@")) + "@"
                + Quote.text(StringUtils.substringAfterLast(user, "@"));
    }

    /** As GRANT names it. */
    String account() {
        return account;
    }

    /** Those of the rights that the session lacks on a table, or with an empty name on every table of the database. */
    List<String> missing(List<String> rights, String schema, String name) {
        return rights.stream().filter(right -> !has(right, schema, name)).toList();
    }

    /** What is revoked on a database comes only off a right on the whole server. */
    private boolean has(String right, String schema, String name) {
        long covering = grants.stream()
                .filter(grant -> grant.covers(right, schema, name))
                .mapToLong(grant -> grant.revokes ? -1 : 1)
                .sum();
        return covering > 0;
    }

    private static List<String> lines(Sql sql) throws SQLException {
        try {
            return sql.list("SHOW GRANTS", row -> row.getString(1));
        } catch (SQLException failure) {
            if (failure.getErrorCode() != NO_GRANT_TABLES) {
                throw failure;
            }
            return List.of("GRANT ALL PRIVILEGES ON *.* TO anyone");
        }
    }

    private static Pattern databases(String quoted) {
        String like = quoted.equals("*")
                ? "%"
                : quoted.substring(1, quoted.length() - 1).replace("``", "`");
        return Pattern.compile(
                WILDCARD.matcher(like)
                        .results()
                        .map(each -> switch (each.group()) {
                            case "%" -> ".*";
                            case "_" -> ".";
                            default -> Pattern.quote(StringUtils.removeStart(each.group(), '\\'));
                        })
                        .collect(Collectors.joining()),
                Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }
}
