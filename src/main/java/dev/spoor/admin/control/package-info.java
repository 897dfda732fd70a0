/** How a command reaches a running instance: through a Unix socket in a folder that only the home's owner can enter. */
@NullMarked
package dev.spoor.admin.control;

import org.jspecify.annotations.NullMarked;
