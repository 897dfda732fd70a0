package dev.spoor.filter;

import dev.spoor.change.Column;
import dev.spoor.change.Table;
import dev.spoor.change.Transaction;
import java.util.List;

/**
 * Drops or reshapes changes. An instance serves one step of one route, and gets one call at a time. After a failure the
 * same transactions may come again.
 *
 * <p>Transactions, tables and rows are immutable: return new ones, and share what is left alone.
 */
public interface Filter {
    /** Called once, before all else. */
    default void prepare(FilterContext context) throws Exception {}

    /**
     * The tables as they leave this filter, given all that come in; those that it drops are left out. The sinks create
     * these. Called before the first transaction, and again whenever the subscription has reconnected.
     */
    default List<Table> tables(List<Table> tables) throws Exception {
        return tables;
    }

    /**
     * Called for each transaction that has changes, or for each fragment of a large one. A first copy comes as
     * transactions too, with its rows as inserts. To drop changes, return {@code transaction.withChanges(fewer)}.
     */
    Transaction filter(Transaction transaction) throws Exception;

    /**
     * Whether it makes of each {@link dev.spoor.change.Cascade} what it would have made of its rows; so also if it leaves
     * all rows alone. A cascade that has passed any other filter stops the subscription.
     */
    default boolean followsCascades() {
        return false;
    }

    /**
     * Whether a user's filter may hide or alter values by their table's or column's name, in ways that Spoor cannot see. A rename on the
     * source then stops the subscription, unless the filter has the option {@code followRenames=true}.
     */
    default boolean goesByNames() {
        return true;
    }

    /**
     * Whether it may hide or alter this value, or judge a row by it. All rows have it in a column that the source has just
     * added, so the table is then copied again, unless the filter has the option {@code followDefaults=true}.
     */
    default boolean mayActOnDefault(Column column, String value) {
        return true;
    }

    /**
     * Whether a user's filter keeps the target equal to what it would make of a copy, whichever changes have come and when.
     * Unless it says so, a repair deletes and overwrites no row behind it unasked.
     */
    default boolean isSteady() {
        return false;
    }

    /** Called once, when the route stops. */
    default void release() throws Exception {}
}
