/** What the source and the dialect for MySQL and MariaDB share: sessions, quoting, types and the catalog. */
@NullMarked
package dev.spoor.mysql;

import org.jspecify.annotations.NullMarked;
