package dev.spoor.filter;

import dev.spoor.change.CascadeStep;
import dev.spoor.change.Column;
import dev.spoor.change.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cascades that have passed users' code, which has not seen their rows and may treat such rows in any way. */
public final class Strangers {
    private Strangers() {}

    /** Takes columns of the same names for the same, should the user force the cascade. */
    public static CascadeStep past(String filter, CascadeStep step, @Nullable Table leaving) {
        if (leaving == null) {
            return step.dropped(filter + " drops it");
        }
        List<Column> arriving = step.carried().columns();
        List<String> names = leaving.columns().stream().map(Column::name).toList();
        return doubted(
                filter,
                step.in(leaving, column -> names.indexOf(arriving.get(column).name())));
    }

    public static CascadeStep doubted(String filter, CascadeStep step) {
        return step.hindered(
                CascadeStep.When.ALWAYS, filter + " does not get to see the rows, and might treat them otherwise");
    }
}
