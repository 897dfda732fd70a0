/** What operators see: the status of a subscription, and the event log. */
@NullMarked
package dev.spoor.admin;

import org.jspecify.annotations.NullMarked;
