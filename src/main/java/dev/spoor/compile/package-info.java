/** Compiles a user's Java sources when they are loaded. */
@NullMarked
package dev.spoor.compile;

import org.jspecify.annotations.NullMarked;
