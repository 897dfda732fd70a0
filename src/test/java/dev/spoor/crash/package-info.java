/** Spoor as a process of its own, through bin/spoor: killed, and short of memory. */
@NullMarked
package dev.spoor.crash;

import org.jspecify.annotations.NullMarked;
