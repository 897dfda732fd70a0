/** The built-in filter {@code derive}, and the formulas that need no Camel. */
@NullMarked
package dev.spoor.filter.derive;

import org.jspecify.annotations.NullMarked;
