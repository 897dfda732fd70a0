package dev.spoor.camel;

import dev.spoor.admin.Status;
import dev.spoor.change.SpoorException;
import java.util.Map;
import org.apache.camel.health.HealthCheck;
import org.apache.camel.health.HealthCheckResultBuilder;

/** A subscription is ready while it copies, streams or stands by. */
final class SubscriptionHealth implements HealthCheck {
    private final Subscription subscription;
    private boolean enabled = true;

    SubscriptionHealth(Subscription subscription) {
        this.subscription = subscription;
    }

    @Override
    public String getGroup() {
        return "camel";
    }

    @Override
    public String getId() {
        return "consumer:spoor:" + subscription.name();
    }

    @Override
    public boolean isEnabled() {
        return enabled;
    }

    @Override
    public void setEnabled(boolean enabled) {
        this.enabled = enabled;
    }

    @Override
    public Result call(Map<String, Object> options) {
        HealthCheckResultBuilder result = HealthCheckResultBuilder.on(this);
        if (!enabled) {
            return result.unknown().detail(CHECK_ENABLED, false).build();
        }
        Status status = subscription.status();
        result.detail("state", status.state())
                .detail("position", String.valueOf(status.position()))
                .detail("changes", status.changes())
                .detail("conflicts", status.conflicts());
        SpoorException error = status.error();
        if (error != null) {
            result.message(error.getMessage());
        }
        return switch (status.state()) {
            case COPYING, STREAMING, PAUSED, STANDBY -> result.up().build();
            case STARTING, RETRYING, STOPPED, FAILED -> result.down().build();
        };
    }
}
