/** What the writers of durable files share. */
@NullMarked
package dev.spoor.disk;

import org.jspecify.annotations.NullMarked;
