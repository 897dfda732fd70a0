/** Runs exits that are written against IIDR's Java API. {@link dev.spoor.exit.iidr.JavaExits} is where to begin. */
@NullMarked
package dev.spoor.exit.iidr;

import org.jspecify.annotations.NullMarked;
