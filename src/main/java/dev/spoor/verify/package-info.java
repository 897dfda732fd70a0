/** Compares a source, as the filters change it, with what the sinks hold, and mends the rows that differ. */
@NullMarked
package dev.spoor.verify;

import org.jspecify.annotations.NullMarked;
