/** Real servers for tests, and the means to run Spoor between them. */
@NullMarked
package dev.spoor.testing;

import org.jspecify.annotations.NullMarked;
