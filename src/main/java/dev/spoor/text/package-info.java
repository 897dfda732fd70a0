/** Reads the text files that users write. */
@NullMarked
package dev.spoor.text;

import org.jspecify.annotations.NullMarked;
