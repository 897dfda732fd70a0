/** The demo, on an embedded PostgreSQL. */
@NullMarked
package dev.spoor.cli.demo;

import org.jspecify.annotations.NullMarked;
