package dev.spoor.mysql;

import java.util.List;

/**
 * A unique index on plain columns.
 *
 * @param prefixed whether it holds only the start of some column
 * @param hashed whether it is a hash, as MariaDB makes one for values that are too long for a tree
 */
public record UniqueIndex(String name, List<String> columns, boolean prefixed, boolean hashed) {
    public boolean primary() {
        return name.equals("PRIMARY");
    }
}
