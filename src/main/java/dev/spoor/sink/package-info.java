/** What a sink must offer, and the one wrapper that makes delivery to it exactly once. */
@NullMarked
package dev.spoor.sink;

import org.jspecify.annotations.NullMarked;
