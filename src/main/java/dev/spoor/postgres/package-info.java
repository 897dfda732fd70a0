/** What the PostgreSQL source and dialect share: sessions, quoting, types and the COPY format. */
@NullMarked
package dev.spoor.postgres;

import org.jspecify.annotations.NullMarked;
