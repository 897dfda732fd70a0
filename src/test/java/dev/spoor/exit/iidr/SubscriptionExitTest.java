package dev.spoor.exit.iidr;

import static com.datamirror.ts.target.publication.userexit.ReplicationEventTypes.AFTER_INSERT_EVENT;
import static com.datamirror.ts.target.publication.userexit.SubscriptionEventTypes.AFTER_COMMIT_EVENT;
import static com.datamirror.ts.target.publication.userexit.SubscriptionEventTypes.BEFORE_PHYSICAL_COMMIT_EVENT;
import static org.assertj.core.api.Assertions.assertThat;

import com.datamirror.ts.target.publication.userexit.CommitReasonTypes;
import com.datamirror.ts.target.publication.userexit.SubscriptionEventIF;
import com.datamirror.ts.target.publication.userexit.SubscriptionEventPublisherIF;
import com.datamirror.ts.target.publication.userexit.SubscriptionEventTypes;
import com.datamirror.ts.target.publication.userexit.SubscriptionUserExitIF;
import dev.spoor.testing.Await;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class SubscriptionExitTest extends WithExits {
    private static final String TABLE = "create table t(id int primary key); insert into t values (1);";

    @Test
    void itHearsOfASchemaChangeAndMayReplaceItsStatement() {
        copied(TABLE);
        step(
                new SubscriptionUserExitIF() {
                    @Override
                    public void init(SubscriptionEventPublisherIF publisher) {
                        publisher.subscribeEvent(
                                SubscriptionEventTypes.BEFORE_DDL_EVENT | SubscriptionEventTypes.AFTER_DDL_EVENT);
                    }

                    @Override
                    public boolean processSubscriptionEvent(SubscriptionEventIF event) {
                        heard.add(event.getEventType() + " " + event.getDdlTableName() + ": "
                                + event.getDdlStatements()[0]);
                        String own = event.getDdlTableName().equals("t")
                                ? "alter table t add n bigint"
                                : "create table u(id bigint primary key)";
                        event.setDdlStatement(new String[] {own});
                        return true;
                    }

                    @Override
                    public void finish() {}
                },
                "");

        apply("alter table t add n int default 4");

        assertThat(heard)
                .containsExactly(
                        "2 t: ALTER TABLE public.t ADD COLUMN n integer DEFAULT '4'",
                        "131072 t: alter table t add n bigint");
        assertThat(target.query("select n, pg_typeof(n) from t")).containsExactly("4|bigint");

        heard.clear();
        apply("create table u(id int primary key); insert into u values (1)");

        assertThat(heard)
                .containsExactly(
                        "2 u: CREATE TABLE public.u (id integer NOT NULL, PRIMARY KEY (id))",
                        "131072 u: create table u(id bigint primary key)");
        assertThat(target.query("select id, pg_typeof(id) from u")).containsExactly("1|bigint");
    }

    @Test
    void withoutSubscribingItHearsOfEachSourceTransactionOnceItIsVisible() {
        step(
                onCommits(
                        publisher -> {},
                        commit -> heard.add(List.of(
                                commit.getEventType(),
                                commit.getCommitReason(),
                                commit.getCommitID(),
                                target.value("select count(*) from t where id = " + commit.getCommitID())))),
                "");
        apply(TABLE);
        String insert = "insert into t values (txid_current()) returning id";
        List<String> ids = List.of(source.value(insert), source.value(insert));

        replication.mustCatchUp();
        replication.mustCatchUp();

        assertThat(heard)
                .isEqualTo(ids.stream()
                        .map(id -> List.of(AFTER_COMMIT_EVENT, CommitReasonTypes.SOURCE_COMMIT, id, "1"))
                        .toList());
    }

    @Test
    void oneThatSubscribesHearsOfCopiesAndOfEachKindOfCommit() {
        step(
                onCommits(
                        publisher -> publisher.subscribeEvent(SubscriptionEventTypes.ALL_EVENTS),
                        commit -> commit.getCommitReason() == CommitReasonTypes.REPORT_POSITION
                                || heard.add(commit.getEventType() + "/" + commit.getCommitReason())),
                "");

        apply(TABLE);
        assertThat(heard).containsSubsequence("1/3", "65536/3");
        heard.clear();
        apply("insert into t values (2)");

        assertThat(heard).containsExactly("1/1", "4/1", "262144/1", "65536/1");
    }

    @Test
    void aCallThatWasCutOffIsRepeatedWithTheSamePosition() {
        copied(TABLE);
        step(
                onCommits(publisher -> {}, commit -> {
                    heard.add(commit.getPosition());
                    if (heard.size() == 1) {
                        throw new IllegalStateException("The broker is down");
                    }
                    return true;
                }),
                "");
        source.sql("insert into t values (2)");

        assertThat(replication.mustStop()).contains("The broker is down");
        assertThat(target.query("table t")).hasSize(2);
        apply("insert into t values (3)");

        assertThat(heard).hasSize(3).startsWith(heard.get(1));
        assertThat(heard.get(2)).isNotEqualTo(heard.get(0));
    }

    @Test
    void falseDefersTheCommitAndARestartDeliversItAgain() {
        copied(TABLE);
        AtomicBoolean agrees = new AtomicBoolean();
        List<Integer> reasons = new CopyOnWriteArrayList<>();
        step(
                onCommits(
                        publisher -> publisher.subscribeEvent(BEFORE_PHYSICAL_COMMIT_EVENT),
                        commit -> reasons.add(commit.getCommitReason()) && agrees.get()),
                "");
        step(onTables(AFTER_INSERT_EVENT, event -> heard.add(event.getData().getInt(1))), "");

        replication.start();
        for (int id : List.of(2, 3)) {
            source.sql("insert into t values (" + id + ")");
            Await.until("the row " + id, () -> heard.contains(id));
        }
        replication.stop();
        assertThat(target.query("table t")).containsExactly("1");
        assertThat(reasons).contains(CommitReasonTypes.SOURCE_COMMIT).endsWith(CommitReasonTypes.SHUTDOWN);

        replication.start();
        Await.until("the rows to come again", () -> heard.size() == 4);
        agrees.set(true);
        replication.awaitEqual(source, target);

        assertThat(heard).containsExactly(2, 3, 2, 3);
    }

    @Test
    void aTableGetsTheContextOfAnotherStepWhereverThatStands() {
        step(onTables(publisher -> heard.add(publisher.getUserExitSubscriptionContext()), event -> true), "");
        step(
                onCommits(
                        publisher -> publisher.setUserExitSubscriptionContext(
                                publisher.getSourceSystemID() + publisher.getParameter()),
                        commit -> true),
                "?parameter=!");

        apply(TABLE);

        assertThat(heard).containsExactly(source.name() + "!");
    }
}
