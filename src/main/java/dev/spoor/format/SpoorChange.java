package dev.spoor.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.spoor.change.SchemaChange;
import dev.spoor.change.SchemaChange.Origin;
import dev.spoor.change.Table;
import java.util.List;
import java.util.Locale;

/** A schema change as the format {@code spoor} describes it, less the table that it leads to. */
final class SpoorChange {
    private SpoorChange() {}

    static ObjectNode write(SchemaChange change) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        json.set("before", SpoorTable.write(change.before()));
        ArrayNode origins = json.putArray("origins");
        for (Origin origin : change.origins()) {
            if (origin.isNew()) {
                origins.addObject().put("value", origin.value());
            } else {
                origins.addObject()
                        .put(
                                "column",
                                change.before().columns().get(origin.column()).name());
            }
        }
        return json.put("needsCopy", change.needsCopy())
                .put("fate", change.fate().name().toLowerCase(Locale.ROOT))
                .put("text", change.text())
                .put("statement", change.statement());
    }

    /** Throws an IllegalArgumentException if a field is missing or wrong. */
    static SchemaChange read(JsonNode json, Table before, Table table) {
        List<Origin> origins = json.required("origins")
                .valueStream()
                .map(origin -> originOf(origin, before))
                .toList();
        return new SchemaChange(
                before,
                table,
                origins,
                json.required("needsCopy").asBoolean(),
                json.required("text").asText(),
                SchemaChange.Fate.valueOf(json.required("fate").asText().toUpperCase(Locale.ROOT)),
                List.of());
    }

    private static Origin originOf(JsonNode json, Table before) {
        if (!json.has("column")) {
            return Origin.added(json.required("value").asText(null));
        }
        int column = before.indexOf(json.get("column").asText());
        if (column < 0) {
            throw new IllegalArgumentException("An origin names a column that the table lacked");
        }
        return Origin.kept(column);
    }
}
