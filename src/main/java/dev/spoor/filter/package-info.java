/** Filters: steps that drop and reshape changes on their way. */
@NullMarked
package dev.spoor.filter;

import org.jspecify.annotations.NullMarked;
