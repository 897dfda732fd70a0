package dev.spoor.exit.iidr;

import com.datamirror.ts.target.publication.userexit.SubscriptionEventTypes;
import com.datamirror.ts.target.publication.userexit.SubscriptionUserExitIF;
import com.datamirror.ts.target.publication.userexit.UserExitException;
import dev.spoor.change.SchemaChange;
import dev.spoor.exit.Commit;
import dev.spoor.exit.CommitHook;
import java.util.EnumSet;
import java.util.Set;

/** Calls the subscription's instance. */
final class CommitCalls implements CommitHook {
    final SubscriptionUserExitIF exit;
    private final Publisher publisher;

    CommitCalls(SubscriptionUserExitIF exit, Publisher publisher) {
        this.exit = exit;
        this.publisher = publisher;
    }

    @Override
    public Set<Point> events() {
        Set<Point> events = EnumSet.allOf(Point.class);
        events.removeIf(point -> !publisher.wants(maskOf(point), SubscriptionEventTypes.AFTER_COMMIT_EVENT));
        return events;
    }

    @Override
    public boolean fire(Point point, Commit commit) throws UserExitException {
        // An exit that has chosen no events does not look at reasons either, and would take a copy for a transaction.
        if (!publisher.hasSubscribed() && commit.reason() != Commit.Reason.SOURCE) {
            return true;
        }
        return exit.processSubscriptionEvent(new CommitEvent(maskOf(point), commit, publisher));
    }

    @Override
    public SchemaChange fire(Point point, SchemaChange change) throws UserExitException {
        DdlEvent event = new DdlEvent(maskOf(point), change, publisher);
        return exit.processSubscriptionEvent(event) ? event.change() : change.withFate(SchemaChange.Fate.DROPPED);
    }

    private static int maskOf(Point point) {
        return switch (point) {
            case BEFORE_COMMIT -> SubscriptionEventTypes.BEFORE_COMMIT_EVENT;
            case AFTER_COMMIT -> SubscriptionEventTypes.AFTER_COMMIT_EVENT;
            case BEFORE_PHYSICAL_COMMIT -> SubscriptionEventTypes.BEFORE_PHYSICAL_COMMIT_EVENT;
            case BEFORE_DDL -> SubscriptionEventTypes.BEFORE_DDL_EVENT;
            case AFTER_DDL -> SubscriptionEventTypes.AFTER_DDL_EVENT;
            case AFTER_PHYSICAL_COMMIT -> SubscriptionEventTypes.AFTER_PHYSICAL_COMMIT_EVENT;
        };
    }
}
