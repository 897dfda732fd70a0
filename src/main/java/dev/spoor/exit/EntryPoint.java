package dev.spoor.exit;

import org.apache.commons.text.CaseUtils;

/** Where a table's hook is fired. */
public enum EntryPoint {
    BEFORE_TRUNCATE,
    AFTER_TRUNCATE,
    BEFORE_INSERT,
    AFTER_INSERT,
    BEFORE_UPDATE,
    AFTER_UPDATE,
    BEFORE_DELETE,
    AFTER_DELETE,
    BEFORE_REFRESH,
    AFTER_REFRESH;

    public boolean isBefore() {
        return name().startsWith("BEFORE");
    }

    /** As the option {@code events} has it, such as {@code beforeInsert}. */
    @Override
    public String toString() {
        return CaseUtils.toCamelCase(name(), false, '_');
    }
}
