package dev.spoor.source.mysql;

import dev.spoor.mysql.Attribute;
import dev.spoor.mysql.NativeType;
import dev.spoor.mysql.Relation;
import java.sql.SQLException;
import java.util.List;

/** Fills in what a statement leaves to the defaults, from those of now. The table map or the catalog shows if they were others. */
record Collations(Access access) {
    private static final String OF_A_TABLE =
            "SELECT table_collation FROM information_schema.tables WHERE table_schema = ? AND table_name = ?";
    private static final String OF_A_DATABASE =
            "SELECT default_collation_name FROM information_schema.schemata WHERE schema_name = ?";
    private static final String OF_A_CHARSET =
            "SELECT default_collate_name FROM information_schema.character_sets WHERE character_set_name = ?";

    NativeType completed(NativeType type, Relation table) {
        if (!type.name().matches("(var)?char|.*text|enum|set")) {
            return type;
        }
        String charset = type.charset();
        String collation = type.collation();
        if (collation == null && charset != null) {
            collation = ask(OF_A_CHARSET, charset);
        } else if (collation == null) {
            collation = ask(OF_A_TABLE, table.schema(), table.name());
            collation = collation.isEmpty() ? ask(OF_A_DATABASE, table.schema()) : collation;
        }
        String named = collation.split("_", -1)[0];
        // A name that is no character set's would fail the attempt, where a wrong one only costs a copy.
        return ask(OF_A_CHARSET, named).isEmpty() || named.equals("binary")
                ? type.in("utf8mb4", collation)
                : type.in(named, collation);
    }

    private String ask(String query, Object... names) {
        try {
            List<String> found = access.control().list(query, row -> String.valueOf(row.getString(1)), names);
            return found.isEmpty() ? "" : Attribute.modern(found.get(0));
        } catch (SQLException failure) {
            throw access.options().database().explain(failure);
        }
    }
}
