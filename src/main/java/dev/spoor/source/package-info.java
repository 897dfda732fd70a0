/** What a source must offer, and the one driver that joins copies to its log. */
@NullMarked
package dev.spoor.source;

import org.jspecify.annotations.NullMarked;
