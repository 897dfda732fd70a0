/** The database sink: one planner and one applier, over a small dialect for each database. */
@NullMarked
package dev.spoor.sink.jdbc;

import org.jspecify.annotations.NullMarked;
