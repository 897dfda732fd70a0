/** Users' code that a sink fires around its writes. {@link dev.spoor.exit.Exit} is where to begin. */
@NullMarked
package dev.spoor.exit;

import org.jspecify.annotations.NullMarked;
