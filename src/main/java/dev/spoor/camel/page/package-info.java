/** The read-only status page, with health and metrics on the same port. */
@NullMarked
package dev.spoor.camel.page;

import org.jspecify.annotations.NullMarked;
