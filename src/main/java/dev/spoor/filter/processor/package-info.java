/** A user's own processors: their files, and filters in Java. */
@NullMarked
package dev.spoor.filter.processor;

import org.jspecify.annotations.NullMarked;
