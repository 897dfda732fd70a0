/** The spoor command. */
@NullMarked
package dev.spoor.cli;

import org.jspecify.annotations.NullMarked;
