package dev.spoor.exit.iidr;

import com.datamirror.ts.target.publication.userexit.SubscriptionUserExitIF;
import com.datamirror.ts.target.publication.userexit.UserExitException;
import com.datamirror.ts.target.publication.userexit.UserExitIF;
import dev.spoor.exit.CommitHook;
import dev.spoor.exit.ExitContext;
import dev.spoor.exit.ExitTable;
import dev.spoor.exit.Hooks;
import dev.spoor.exit.TableHook;
import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The instances of one step's exit, from their {@code init} to their {@code finish}. */
final class Instances implements Hooks {
    private final ExitContext context;
    private final Supplier<Object> supplier;
    private final boolean forTables;
    private final SubscriptionContext shared;
    private final @Nullable CommitCalls subscription;
    private final IdentityHashMap<UserExitIF, Publisher> tablePublishers = new IdentityHashMap<>();

    Instances(ExitContext context, Supplier<Object> supplier, boolean forTables, boolean forSubscription)
            throws UserExitException {
        this.context = context;
        this.supplier = supplier;
        this.forTables = forTables;
        this.shared = new SubscriptionContext(context.shared());
        this.subscription = forSubscription ? startForSubscription() : null;
    }

    private CommitCalls startForSubscription() throws UserExitException {
        SubscriptionUserExitIF exit = (SubscriptionUserExitIF) supplier.get();
        Publisher publisher = new Publisher(context, shared);
        exit.init(publisher);
        publisher.endInit();
        return new CommitCalls(exit, publisher);
    }

    /** A singleton bean is started for its first table only, and finishes once. */
    @Override
    @SuppressWarnings("ReferenceEquality") // Such a bean is the very same object at both levels.
    public @Nullable TableHook hookFor(ExitTable table) throws UserExitException {
        if (!forTables) {
            return null;
        }
        UserExitIF exit = (UserExitIF) supplier.get();
        Publisher started = tablePublishers.get(exit);
        if (started != null) {
            return new TableCalls(exit, started, false);
        }
        Publisher publisher = new Publisher(context, shared);
        exit.init(publisher);
        publisher.endInit();
        tablePublishers.put(exit, publisher);
        return new TableCalls(exit, publisher, subscription == null || subscription.exit != exit);
    }

    @Override
    public @Nullable CommitHook commitHook() {
        return subscription;
    }

    @Override
    public void close() {
        if (subscription != null) {
            subscription.exit.finish();
        }
    }
}
