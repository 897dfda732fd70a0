/** Whole routes between real servers, run in this JVM. */
@NullMarked
package dev.spoor.scenario;

import org.jspecify.annotations.NullMarked;
