/** The binlog as a server sends it: events, and the ways to name a place among them. */
@NullMarked
package dev.spoor.source.mysql.binlog;

import org.jspecify.annotations.NullMarked;
