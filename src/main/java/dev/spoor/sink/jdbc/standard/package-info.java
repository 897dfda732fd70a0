/** The dialect for any other database: standard SQL, and what its JDBC driver tells. */
@NullMarked
package dev.spoor.sink.jdbc.standard;

import org.jspecify.annotations.NullMarked;
