/** What the PostgreSQL sources and dialect share: sessions, quoting, the catalog and the COPY format. */
@NullMarked
package dev.spoor.postgres;

import org.jspecify.annotations.NullMarked;
