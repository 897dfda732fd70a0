/** The Camel components, and the one consumer that owns batching, acknowledgement and retry. */
@NullMarked
package dev.spoor.camel;

import org.jspecify.annotations.NullMarked;
