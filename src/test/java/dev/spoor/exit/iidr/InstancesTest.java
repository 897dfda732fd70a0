package dev.spoor.exit.iidr;

import static com.datamirror.ts.target.publication.userexit.ReplicationEventTypes.AFTER_REFRESH_EVENT;
import static org.assertj.core.api.Assertions.assertThat;

import com.datamirror.ts.target.publication.userexit.ReplicationEventIF;
import com.datamirror.ts.target.publication.userexit.ReplicationEventPublisherIF;
import com.datamirror.ts.target.publication.userexit.SubscriptionEventIF;
import com.datamirror.ts.target.publication.userexit.SubscriptionEventPublisherIF;
import com.datamirror.ts.target.publication.userexit.SubscriptionUserExitIF;
import com.datamirror.ts.target.publication.userexit.UserExitIF;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class InstancesTest extends WithExits {
    private static final List<String> CALLS = new CopyOnWriteArrayList<>();
    private static final AtomicInteger MADE = new AtomicInteger();
    private static final String CLASS = "cdc-exit:java:" + Both.class.getName();

    /** Records each call, with the number of its instance. */
    static final class Both implements UserExitIF, SubscriptionUserExitIF {
        private final int number = MADE.incrementAndGet();

        @Override
        public void init(SubscriptionEventPublisherIF publisher) {
            CALLS.add(number + " starts");
            publisher.setUserExitSubscriptionContext(number);
        }

        @Override
        public void init(ReplicationEventPublisherIF publisher) {
            CALLS.add(number + " joins " + publisher.getUserExitSubscriptionContext());
            publisher.subscribeEvent(AFTER_REFRESH_EVENT);
        }

        @Override
        public boolean processReplicationEvent(ReplicationEventIF event) {
            return CALLS.add(number + " has " + event.getTableName());
        }

        @Override
        public boolean processSubscriptionEvent(SubscriptionEventIF event) {
            return CALLS.add(number + " commits");
        }

        @Override
        public void finish() {
            CALLS.add(number + " ends");
        }
    }

    @BeforeEach
    void createTables() {
        CALLS.clear();
        MADE.set(0);
        source.sql("create table a(id int primary key); create table b(id int primary key)");
    }

    @Test
    void aClassHasAnInstanceForTheSubscriptionAndOneForEachTable() {
        step(CLASS);

        replication.mustCatchUp();

        assertThat(CALLS)
                .containsExactly(
                        "1 starts", "2 joins 1", "3 joins 1", "2 has a", "3 has b", "2 ends", "3 ends", "1 ends");
    }

    @Test
    void aTableGetsTheContextOfItsOwnStepOrElseOfTheFirst() {
        step(CLASS + "?level=subscription");
        step(CLASS + "?tables=a");
        step(CLASS + "?tables=b&level=table");

        replication.mustCatchUp();

        assertThat(CALLS)
                .containsExactly(
                        "1 starts",
                        "2 starts",
                        "3 joins 2",
                        "4 joins 1",
                        "3 has a",
                        "4 has b",
                        "3 ends",
                        "4 ends",
                        "1 ends",
                        "2 ends");
    }

    @Test
    void aSingletonBeanServesAllTablesAndFinishesOnce() {
        step(new Both(), "");

        replication.mustCatchUp();

        assertThat(CALLS).containsExactly("1 starts", "1 joins 1", "1 has a", "1 has b", "1 ends");
    }

    @Test
    void withoutASubscriptionExitThereIsNoContext() {
        step(new Both(), "?level=table");

        replication.mustCatchUp();

        assertThat(CALLS).containsExactly("1 joins null", "1 has a", "1 has b", "1 ends");
    }
}
