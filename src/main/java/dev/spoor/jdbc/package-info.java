/** Plain JDBC, as sources and sinks use it: connecting, querying, and sorting failures. */
@NullMarked
package dev.spoor.jdbc;

import org.jspecify.annotations.NullMarked;
