/** The sink that hands on one change at a time. */
@NullMarked
package dev.spoor.sink.each;

import org.jspecify.annotations.NullMarked;
