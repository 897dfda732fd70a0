/** A home: the folder of properties, routes and processors that the commands work on. */
@NullMarked
package dev.spoor.cli.home;

import org.jspecify.annotations.NullMarked;
