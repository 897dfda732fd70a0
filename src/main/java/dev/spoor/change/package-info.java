/** The model that sources, steps and sinks share. It depends on nothing. */
@NullMarked
package dev.spoor.change;

import org.jspecify.annotations.NullMarked;
