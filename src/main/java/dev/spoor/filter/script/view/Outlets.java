package dev.spoor.filter.script.view;

import dev.spoor.change.Handling;
import dev.spoor.change.Table;
import java.util.HashMap;
import java.util.Map;

/** The tables that the changes of one table leave a script as. Each shape gets one instance, as the sinks need. */
final class Outlets {
    /** A table that leaves the script. */
    record Outlet(Table input, Shape shape, Table table, boolean takesRowsAsTheyAre) {}

    private final Table input;
    private final Handling handling;
    private final Map<Shape, Outlet> known = new HashMap<>();

    /** Where truncates and copies go, and the rows whose table the script does not choose by their values. */
    final Outlet usual;

    Outlets(Table input, Shape usualShape, Handling handling) {
        this.input = input;
        this.handling = handling;
        usual = of(usualShape);
    }

    Outlet of(OneRowChange change) {
        boolean asUsual = change.getColumnSpec() instanceof Specs specs
                && specs.isUntouched()
                && usual.shape().name().equals(change.getTableName())
                && usual.shape().schema().equals(change.getSchemaName());
        return asUsual ? usual : of(usual.shape().editedAs(change, input));
    }

    private Outlet of(Shape shape) {
        return known.computeIfAbsent(
                shape,
                unused -> new Outlet(input, shape, shape.toTable(input).handled(handling), shape.hasTheRowsOf(input)));
    }
}
