/** The markers that InterSystems IRIS and Caché keep in {@code ^OBJ.DSTIME}, over plain JDBC. */
@NullMarked
package dev.spoor.source.dstime.iris;

import org.jspecify.annotations.NullMarked;
