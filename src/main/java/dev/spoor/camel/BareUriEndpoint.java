package dev.spoor.camel;

import org.apache.camel.Component;
import org.apache.camel.support.DefaultEndpoint;
import org.jspecify.annotations.Nullable;

/** An endpoint whose URI holds no options, so that no log line can show a password or a key. */
public abstract class BareUriEndpoint extends DefaultEndpoint {
    protected BareUriEndpoint(String uri, Component component) {
        super(uri, component);
    }

    /** Two endpoints that differ only in their options have the same URI, and must still stay apart. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }

    @Override
    public String toString() {
        return getEndpointUri().replaceFirst("://", ":");
    }
}
