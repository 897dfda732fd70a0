package dev.spoor.source.dstime;

import dev.spoor.change.Table;

/**
 * A table of the subscription, as one survey saw it.
 *
 * @param identity stays the same when the table is renamed; one word
 * @param canary goes into the bookmark with a copy. Once markers may have been lost it is another, and never the same
 *     again, also after a new one is planted
 */
public record MarkedTable(Table table, String identity, String canary, long estimatedRows) {}
