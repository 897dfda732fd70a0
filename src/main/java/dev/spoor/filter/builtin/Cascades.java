package dev.spoor.filter.builtin;

import dev.spoor.change.Cascade;
import dev.spoor.change.Column;
import dev.spoor.change.Transaction;
import dev.spoor.filter.Filter;
import dev.spoor.filter.FilterContext;

/** {@code cascades}: accepts a difference, where a foreign key's cascade would otherwise stop the subscription. */
final class Cascades implements Filter {
    private final boolean drops;

    Cascades(FilterContext context) {
        Options options = new Options(context, "mode");
        drops = options.choice("mode", options.required("mode", "force"), "force", "drop")
                .equals("drop");
    }

    @Override
    public boolean followsCascades() {
        return true;
    }

    @Override
    public Transaction filter(Transaction transaction) {
        return Cascade.replacedIn(
                transaction,
                cascade -> drops ? null : new Cascade(cascade.steps(), cascade.before(), cascade.after(), true));
    }

    @Override
    public boolean mayActOnDefault(Column column, String value) {
        return false;
    }
}
