/** Numbers, texts and tables as compact bytes, for trails and bookmarks. */
@NullMarked
package dev.spoor.codec;

import org.jspecify.annotations.NullMarked;
