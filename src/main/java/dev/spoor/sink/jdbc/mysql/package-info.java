/** The dialect of the database sink for MySQL and MariaDB. */
@NullMarked
package dev.spoor.sink.jdbc.mysql;

import org.jspecify.annotations.NullMarked;
