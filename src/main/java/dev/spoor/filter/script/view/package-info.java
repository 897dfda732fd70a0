/**
 * A transaction as scripts see it, and the way back. The public classes and methods have the names that scripts for KFS
 * and Tungsten call. Nothing here knows the script engine.
 */
@NullMarked
package dev.spoor.filter.script.view;

import org.jspecify.annotations.NullMarked;
