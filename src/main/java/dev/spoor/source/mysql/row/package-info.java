/** Makes rows of what MySQL and MariaDB send: the binlog's events, and a copy's results. Both give the same bytes. */
@NullMarked
package dev.spoor.source.mysql.row;

import org.jspecify.annotations.NullMarked;
