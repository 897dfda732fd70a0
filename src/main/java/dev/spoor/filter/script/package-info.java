/** Filters in JavaScript, on Rhino. */
@NullMarked
package dev.spoor.filter.script;

import org.jspecify.annotations.NullMarked;
