/** DSTIME markers on PostgreSQL, written by triggers. */
@NullMarked
package dev.spoor.source.dstime.postgres;

import org.jspecify.annotations.NullMarked;
