/** Runs filters and exits on sample changes, with no server. */
@NullMarked
package dev.spoor.trial;

import org.jspecify.annotations.NullMarked;
