/** Capture by polling markers, each of which says only that a row has changed: the one poller, and what it asks of a store. */
@NullMarked
package dev.spoor.source.dstime;

import org.jspecify.annotations.NullMarked;
