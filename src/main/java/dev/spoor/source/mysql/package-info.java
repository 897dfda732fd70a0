/** MySQL and MariaDB as a source, through the row binlog. */
@NullMarked
package dev.spoor.source.mysql;

import org.jspecify.annotations.NullMarked;
