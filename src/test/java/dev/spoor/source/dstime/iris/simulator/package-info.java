/**
 * IRIS as its manuals describe it, as far as DSTIME goes: globals written in place, locks, rollbacks, and enough SQL and
 * ObjectScript to run the adapter's statements and functions unchanged. It proves the protocol, not what IRIS does.
 */
@NullMarked
package dev.spoor.source.dstime.iris.simulator;

import org.jspecify.annotations.NullMarked;
