/** Spoor beside PostgreSQL's own logical replication. bin/benchmark runs it. */
@NullMarked
package dev.spoor.benchmark;

import org.jspecify.annotations.NullMarked;
