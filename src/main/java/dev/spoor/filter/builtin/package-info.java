/** The filters that come with Spoor. */
@NullMarked
package dev.spoor.filter.builtin;

import org.jspecify.annotations.NullMarked;
