/** A trail on disk: its segments, their codec, the one writer, and the list of its readers. */
@NullMarked
package dev.spoor.trail.store;

import org.jspecify.annotations.NullMarked;
