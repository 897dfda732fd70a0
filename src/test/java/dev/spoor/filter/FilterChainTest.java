package dev.spoor.filter;

import static dev.spoor.filter.Trial.KEYLESS;
import static dev.spoor.filter.Trial.ORDERS;
import static dev.spoor.filter.Trial.delete;
import static dev.spoor.filter.Trial.filters;
import static dev.spoor.filter.Trial.insert;
import static dev.spoor.filter.Trial.refusal;
import static dev.spoor.filter.Trial.transaction;
import static dev.spoor.filter.Trial.truncate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spoor.change.SpoorException;
import dev.spoor.change.Transaction;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilterChainTest {
    @TempDir
    Path home;

    final List<String> calls = new ArrayList<>();

    class Recorder implements Filter {
        @Override
        public void prepare(FilterContext context) {
            calls.add("prepare " + new TreeMap<>(context.options()));
        }

        @Override
        public Transaction filter(Transaction transaction) {
            calls.add("filter");
            return transaction;
        }

        @Override
        public void release() {
            calls.add("release");
        }
    }

    @Test
    void aFilterIsPreparedAndReleasedOnceAndSeesOnlyTransactionsWithChanges() {
        Trial trial = new Trial(
                filters("replicate,mine", "replicate.ignore=log").filter("mine", new Recorder()), ORDERS, KEYLESS);
        trial.pass(insert(ORDERS, "1,a,b"), insert(KEYLESS, "a,b"));
        trial.pass(insert(KEYLESS, "a,b"), truncate(KEYLESS));
        trial.chain().close();
        trial.chain().close();

        assertThat(calls).containsExactly("prepare {}", "filter", "release");
        assertThat(trial.chain().dropped()).containsExactly(Map.entry("replicate", 3L), Map.entry("mine", 0L));
    }

    @Test
    void filtersThatWerePreparedAreReleasedWhenALaterOneFails() {
        assertThat(refusal(filters("mine,renam").filter("mine", new Recorder())))
                .contains("no filter renam", "Did you mean rename?");
        assertThat(calls).containsExactly("prepare {}", "release");
    }

    @Test
    void theEndpointsOptionsGoOverTheProperties() {
        filters("MineFilter,delay", "mine.a=endpoint")
                .home(home)
                .properties(Map.of(
                        "replicator.filter.mine.a", "property",
                        "replicator.filter.MINE.b", "${replicator.home.dir}/x",
                        "replicator.filter.other.c", "not mine"))
                .filter("mine", new Recorder())
                .prepare()
                .close();

        assertThat(calls).startsWith("prepare {a=endpoint, b=" + home + "/x}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "com.kingbase.flysync.replicator.filter.ReplicateFilter",
                "com.continuent.tungsten.replicator.filter.ReplicateFilter",
                "replicate"
            })
    void aClassLineGivesABuiltInFilterAnotherName(String type) {
        FilterSetup setup = filters("notemp")
                .properties(Map.of("replicator.filter.notemp", type, "replicator.filter.notemp.ignore", "public.log"));

        assertThat(new Trial(setup, ORDERS, KEYLESS).shapes()).containsExactly("public.orders(*id,status,note)");
    }

    @Test
    void aUsersFilterGoesBeforeABuiltInOneOfItsName() {
        new Trial(filters("mask").filter("mask", new Recorder()), ORDERS).pass(truncate(ORDERS));

        assertThat(calls).contains("filter");
    }

    @Test
    void wrongOptionsAreNamedWithTheNearest() {
        assertThat(refusal(filters("replicate", "ignroe=x"))).contains("no option ignroe", "Did you mean ignore?");
        assertThat(refusal(filters("dropstatement", "x=1"))).contains("takes none");
        assertThat(refusal(filters("replicate,delay", "ignore=x"))).contains("write NAME.ignore");
        assertThat(refusal(filters("replicate,delay", "replicat.ignore=x"))).contains("Did you mean replicate?");
        assertThatThrownBy(() -> filters(" ,")).hasMessageContaining("names no filter");
    }

    @Test
    void aFailureNamesTheFilterItsLineAndTheTransaction() {
        Filter broken = transaction ->
                transaction.withChanges(List.of(transaction.changes().get(5)));
        Trial trial = new Trial(filters("broken").filter("broken", broken), ORDERS);

        assertThatThrownBy(() -> trial.pass(truncate(ORDERS)))
                .hasMessageContaining("The filter broken failed at FilterChainTest.java:")
                .isInstanceOfSatisfying(SpoorException.class, failure -> {
                    assertThat(failure.kind()).isEqualTo(SpoorException.Kind.STOPPED);
                    assertThat(failure.position()).isEqualTo(new Trial.At(1));
                });
    }

    @Test
    void aFilterCannotLoseATransactionOrMoveIt() {
        FilterChain moving = filters("f").filter("f", given -> transaction(99)).prepare();
        FilterChain losing = filters("f").filter("f", given -> null).prepare();

        assertThat(moving.filter(transaction(1, truncate(ORDERS))).position()).isEqualTo(new Trial.At(1));
        assertThatThrownBy(() -> losing.filter(transaction(1, truncate(ORDERS))))
                .hasMessageContaining("returned null");
    }

    @Test
    void whatBuiltInFiltersLeaveAloneIsShared() {
        Trial trial = new Trial(
                filters(
                        "replicate,mask,casetransform,datamark",
                        "replicate.do=public",
                        "mask.columns=log.note",
                        "mask.with=null",
                        "casetransform.to_upper_case=false",
                        "datamark.markdo=log"),
                ORDERS,
                KEYLESS);
        Transaction given = transaction(1, insert(ORDERS, "1,a,b"), delete(ORDERS, "1,?,?"));

        assertThat(trial.chain().filter(given)).isSameAs(given);
    }
}
