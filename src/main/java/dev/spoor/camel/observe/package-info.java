/** The subscriptions in Camel's own means of watching: Micrometer meters and a dev console. */
@NullMarked
package dev.spoor.camel.observe;

import org.jspecify.annotations.NullMarked;
