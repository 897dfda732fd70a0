/** Tells what a statement in the binlog does, and to which tables. */
@NullMarked
package dev.spoor.source.mysql.statement;

import org.jspecify.annotations.NullMarked;
