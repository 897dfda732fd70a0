package dev.spoor.source.mysql;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * What one attempt leaves for the next. A new process meets the same evidence again.
 *
 * @param distrusted by id, the tables whose rows the log has shown that it does not tell, and how
 * @param hasty whether the route has stopped while it was behind the catalog, and may be meant for the tables of now
 */
record Evidence(Map<String, String> distrusted, AtomicBoolean hasty) {
    Evidence(boolean hasty) {
        this(new ConcurrentHashMap<>(), new AtomicBoolean(hasty));
    }
}
