/** The PostgreSQL source: pgoutput from a logical replication slot. */
@NullMarked
package dev.spoor.source.postgres;

import org.jspecify.annotations.NullMarked;
