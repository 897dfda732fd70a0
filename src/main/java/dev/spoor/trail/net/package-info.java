/** A trail over HTTP: what its writer answers, and the reader's side. The server itself is Camel's. */
@NullMarked
package dev.spoor.trail.net;

import org.jspecify.annotations.NullMarked;
