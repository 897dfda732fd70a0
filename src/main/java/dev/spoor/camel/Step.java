package dev.spoor.camel;

import dev.spoor.change.Catalog;

/** An endpoint between a source and its sinks that changes the tables, so that a check must look through it. */
interface Step {
    /** The catalog as it would leave this step. Runs no route, and fails with a SpoorException on a wrong rule. */
    Catalog preview(Catalog catalog);
}
