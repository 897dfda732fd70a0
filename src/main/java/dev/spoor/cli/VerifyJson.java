package dev.spoor.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.spoor.change.Leeway.Kind;
import dev.spoor.change.OneLine;
import dev.spoor.verify.Report;
import dev.spoor.verify.Verdict;
import java.util.List;

/** A verification's report, as one line of JSON. */
final class VerifyJson {
    private VerifyJson() {}

    static String of(Report report) {
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("equal", report.isRight());
        ArrayNode tables = json.putArray("tables");
        report.tables().forEach(table -> write(table, tables.addObject()));
        write(report.notes(), json.putArray("notes"));
        return OneLine.of(json.toString());
    }

    private static void write(Verdict table, ObjectNode json) {
        json.put("subscription", table.subscription())
                .put("sink", table.sink())
                .put("table", table.table())
                .put("state", VerifyText.word(table.state()))
                .put("rows", table.rows());
        write(table.found(), json);
        ArrayNode differences = json.putArray("differences");
        for (Verdict.Example example : table.examples()) {
            ObjectNode difference = differences.addObject().put("kind", VerifyText.word(example.kind()));
            example.key().forEach(difference.putObject("key")::put);
            write(example.columns(), difference.put("rows", example.rows()).putArray("columns"));
        }
        write(table.faults(), json.putArray("faults"));
        write(table.notes(), json.putArray("notes"));
        Verdict.Repaired repaired = table.repaired();
        if (repaired != null) {
            write(repaired.written(), json.putObject("repaired"));
            write(repaired.left(), json.putObject("left"));
        }
    }

    private static void write(Verdict.Counts counts, ObjectNode json) {
        for (Kind kind : Kind.values()) {
            json.put(VerifyText.word(kind), counts.of(kind));
        }
    }

    private static void write(List<String> texts, ArrayNode json) {
        texts.forEach(json::add);
    }
}
