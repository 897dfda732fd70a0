/** What dialects share that write with plain statements, and test each value themselves before it goes out. */
@NullMarked
package dev.spoor.sink.jdbc.plain;

import org.jspecify.annotations.NullMarked;
