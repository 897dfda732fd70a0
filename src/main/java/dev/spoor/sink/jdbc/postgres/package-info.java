/** The PostgreSQL dialect of the database sink. */
@NullMarked
package dev.spoor.sink.jdbc.postgres;

import org.jspecify.annotations.NullMarked;
