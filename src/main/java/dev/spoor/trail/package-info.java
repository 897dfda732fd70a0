/** The trail, a durable log between capture and apply, as a sink and as a source. */
@NullMarked
package dev.spoor.trail;

import org.jspecify.annotations.NullMarked;
