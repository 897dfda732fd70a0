package dev.spoor.source.dstime.postgres;

import dev.spoor.change.SchemaChange;
import dev.spoor.change.Table;
import dev.spoor.postgres.Relation;
import dev.spoor.postgres.SourceTable;
import dev.spoor.postgres.SourceTables;
import dev.spoor.postgres.TableState;
import dev.spoor.postgres.TreeNote;
import dev.spoor.source.dstime.MarkedTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A table of the subscription, with the state of its triggers and its canary.
 *
 * @param triggers by relation
 * @param canaries the ids of the transactions that planted the first two
 * @param hasSecondUnique whether it has a unique or exclusion constraint besides its key
 */
record TriggeredTable(
        Marking marking, Map<Long, List<Trigger>> triggers, List<Long> canaries, boolean hasSecondUnique) {

    SourceTable source() {
        return marking.source();
    }

    long tag() {
        return marking.tag();
    }

    Table table() {
        return carried(source());
    }

    /** Rows arrive in any order, so a new target table gets no unique constraint but the key. */
    static Table carried(SourceTable source) {
        Table table = source.table();
        List<Table.KeyConstraint> key = table.constraints().stream()
                .filter(constraint -> constraint.columns().equals(table.key()))
                .toList();
        return table.shaped(table.columns(), table.key(), key).logging(Table.OldValues.NONE);
    }

    MarkedTable marked() {
        return new MarkedTable(
                table(),
                Long.toString(source().root().oid()),
                canary() + " " + new TableState(table(), TableState.slotsOf(source()), tree()).text(),
                source().estimatedRows());
    }

    boolean hasTriggers() {
        return firing(source().root(), marking.truncateTrigger()).findAny().isPresent()
                && source().tree().stream()
                        .allMatch(relation ->
                                firing(relation, marking.rowTrigger()).findAny().isPresent());
    }

    boolean hasOneCanary() {
        return canaries.size() == 1;
    }

    /** See {@link dev.spoor.source.dstime.MarkerStore#changeSince}. */
    SchemaChange changeSince(Table former, String earlier, SourceTables catalog) {
        TableState before = stateOf(former, earlier);
        SchemaChange change = before.changeTo(source(), table(), catalog, true);
        boolean unbroken = hasTriggers()
                && earlier.startsWith(canary() + " ")
                && before.tree().isCapturedAlikeIn(tree());
        return unbroken ? change : change.needingCopy();
    }

    static TableState stateOf(Table table, String canary) {
        return TableState.parse(table, canary.substring(canary.indexOf(' ') + 1));
    }

    /** The schema of another subscription that marks this table or a part of it. */
    Optional<String> rival() {
        return source().tree().stream()
                .flatMap(this::triggersOn)
                .map(Trigger::schema)
                .filter(schema -> !schema.equals(marking.schema().name()))
                .findFirst();
    }

    private String canary() {
        return canaries.toString().replace(" ", "");
    }

    private TreeNote tree() {
        return TreeNote.of(
                source(),
                relation -> Stream.concat(
                                firing(relation, marking.rowTrigger()), firing(relation, marking.truncateTrigger()))
                        .mapToLong(Trigger::version)
                        .sum());
    }

    private Stream<Trigger> firing(Relation relation, String name) {
        return triggersOn(relation)
                .filter(trigger -> trigger.firesAlways() && trigger.name().equals(name));
    }

    private Stream<Trigger> triggersOn(Relation relation) {
        return triggers.getOrDefault(relation.oid(), List.of()).stream();
    }
}
