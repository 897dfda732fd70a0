package dev.spoor.exit.iidr;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The object that a step's instances share. A step that has stored none sees that of the first step that has. */
final class SubscriptionContext {
    private final Map<Object, Object> ofSink;
    private volatile @Nullable Object value;

    SubscriptionContext(Map<Object, Object> ofSink) {
        this.ofSink = ofSink;
    }

    @Nullable
    Object get() {
        Object own = value;
        return own == null && ofSink.get(SubscriptionContext.class) instanceof SubscriptionContext first
                ? first.value
                : own;
    }

    void set(@Nullable Object other) {
        value = other;
        if (other != null) {
            ofSink.putIfAbsent(SubscriptionContext.class, this);
        }
    }
}
