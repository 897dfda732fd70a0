package dev.spoor.exit.iidr;

import com.datamirror.ts.target.publication.userexit.ReplicationEventIF;
import com.datamirror.ts.target.publication.userexit.ReplicationEventPublisherIF;
import com.datamirror.ts.target.publication.userexit.SubscriptionEventIF;
import com.datamirror.ts.target.publication.userexit.SubscriptionEventPublisherIF;
import com.datamirror.ts.target.publication.userexit.SubscriptionUserExitIF;
import com.datamirror.ts.target.publication.userexit.UserExitException;
import com.datamirror.ts.target.publication.userexit.UserExitIF;
import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Replication;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.function.FailableConsumer;
import org.apache.commons.lang3.function.FailableFunction;
import org.junit.jupiter.api.AutoClose;

/** A source, a target, and exits between them that a test makes of lambdas. */
abstract class WithExits {
    @AutoClose
    final Database source = Postgres.source().createDatabase();

    @AutoClose
    final Database target = Postgres.target().createDatabase();

    final List<Object> heard = new CopyOnWriteArrayList<>();
    private final List<String> steps = new ArrayList<>();

    @AutoClose
    final Replication replication = Replication.between(source, target);

    /** Holds from the next run on. */
    void step(String uri) {
        steps.add(uri);
        replication.steps(steps.toArray(String[]::new));
    }

    void step(Object bean, String options) {
        String name = "exit" + steps.size();
        replication.bean(name, bean);
        step("cdc-exit:bean:" + name + options);
    }

    /** Creates and copies the tables, before any exit is there. */
    void copied(String schema) {
        source.sql(schema);
        replication.mustCatchUp();
    }

    void apply(String changes) {
        source.sql(changes);
        replication.mustCatchUp();
    }

    static UserExitIF onTables(int events, FailableConsumer<ReplicationEventIF, Exception> code) {
        return onTables(publisher -> publisher.subscribeEvent(events), event -> {
            code.accept(event);
            return true;
        });
    }

    static UserExitIF onTables(
            FailableConsumer<ReplicationEventPublisherIF, Exception> start,
            FailableFunction<ReplicationEventIF, Boolean, Exception> code) {
        return new UserExitIF() {
            @Override
            public void init(ReplicationEventPublisherIF publisher) {
                Failable.accept(start, publisher);
            }

            @Override
            public boolean processReplicationEvent(ReplicationEventIF event) throws UserExitException {
                try {
                    return code.apply(event);
                } catch (Exception e) {
                    throw new UserExitException(e);
                }
            }

            @Override
            public void finish() {}
        };
    }

    static SubscriptionUserExitIF onCommits(
            FailableConsumer<SubscriptionEventPublisherIF, Exception> start,
            FailableFunction<CommitEvent, Boolean, Exception> code) {
        return new SubscriptionUserExitIF() {
            @Override
            public void init(SubscriptionEventPublisherIF publisher) {
                Failable.accept(start, publisher);
            }

            @Override
            public boolean processSubscriptionEvent(SubscriptionEventIF event) {
                return Failable.apply(code, (CommitEvent) event);
            }

            @Override
            public void finish() {}
        };
    }
}
