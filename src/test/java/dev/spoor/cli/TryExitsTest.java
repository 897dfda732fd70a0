package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datamirror.ts.target.publication.userexit.ReplicationEventIF;
import com.datamirror.ts.target.publication.userexit.ReplicationEventPublisherIF;
import com.datamirror.ts.target.publication.userexit.ReplicationEventTypes;
import com.datamirror.ts.target.publication.userexit.UserExitException;
import com.datamirror.ts.target.publication.userexit.UserExitIF;
import dev.spoor.trial.Note;
import dev.spoor.trial.Trial;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TryExitsTest {
    private static final String FIRST = sample(1, "tea");
    private static final String SECOND = sample(2, "junk");
    private static final String SAMPLES = FIRST + "\n" + SECOND;
    private static final String PICKY = "java:" + PickyExit.class.getName();

    @AutoClose
    final ScratchHome home = new ScratchHome().with("samples.jsonl", SAMPLES).with("routes/hooks.yaml", """
            - from:
                uri: direct:shout
                steps:
                  - setBody: {simple: "${map(v,${uppercase(${body[v]})})}"}
            - from:
                uri: direct:query
                steps:
                  - to: "sql:select 1?dataSource=#cdcShared"
            """);

    @Test
    void itShowsWhatJavaAndRouteExitsDo() {
        Call call = call(PICKY, "route:direct:shout?events=beforeInsert");

        assertThat(call.assertStatus(0).out().lines())
                .containsExactly(
                        "in   " + FIRST,
                        "log  " + PICKY + ": saw\\ntea",
                        "edit route:direct:shout set v at beforeInsert on public.t, row (id)=(1)",
                        "out  " + sample(1, "TEA"),
                        "",
                        "in   " + SECOND,
                        "log  " + PICKY + ": saw\\njunk",
                        "veto " + PICKY + " at beforeInsert on public.t, row (id)=(2)",
                        "out  (nothing)",
                        "",
                        "2 in, 1 out.");
        assertThat(home.files()).doesNotContain("state");
    }

    @Test
    void itSaysWhatItCannotRunAndRunsTheRest() {
        call(
                        "procedure:audit",
                        "route:direct:query",
                        PICKY + "?parameter=connect",
                        PICKY + "?tables=other",
                        "route:direct:shout?events=beforeInsert")
                .assertDone()
                .contains(
                        "skip procedure:audit is in the target's database, which a trial does not have.",
                        "skip route:direct:query needs the shared connection",
                        "skip " + PICKY + " needs the shared connection",
                        "is for the tables other, and no sample is.",
                        sample(2, "JUNK"),
                        "what could not be tried");
    }

    @Test
    void aMissingRouteAndAFailingExitEndIt() {
        call("route:direct:nope").assertRefused().contains("No route starts at direct:nope");
        assertThat(call(PICKY + "?parameter=throw").assertStatus(1).err())
                .contains("(id)=(1)", "no thanks", "samples.jsonl:1");
    }

    @Test
    void aTestCanTryAnExitToo() {
        Trial trial = new Trial().exit(PickyExit.class, "");

        assertThat(trial.json(SAMPLES)).containsExactly(FIRST);
        assertThat(trial.notes(SAMPLES))
                .extracting(Note::kind)
                .containsExactly(Note.Kind.LOG, Note.Kind.LOG, Note.Kind.VETO);
        assertThatThrownBy(() -> new Trial().exit(PickyExit.class, "connect").json(SAMPLES))
                .hasMessageContaining("needs the shared connection");
    }

    private Call call(String... exits) {
        String steps = Arrays.stream(exits)
                .map(exit -> "      - to: \"cdc-exit:" + exit + "\"\n")
                .collect(Collectors.joining());
        home.with("routes/s.yaml", """
                - from:
                    uri: cdc-postgres:s?url=jdbc:postgresql://source.invalid/s
                    steps:
                """ + steps + "      - to: cdc-jdbc:t?url=jdbc:postgresql://target.invalid/t\n");
        return home.call("try", home.folder().resolve("samples.jsonl").toString());
    }

    private static String sample(int id, String value) {
        return "{\"operation\":\"insert\",\"schema\":\"public\",\"table\":\"t\",\"after\":{\"id\":%d,\"v\":\"%s\"}}"
                .formatted(id, value);
    }

    public static final class PickyExit implements UserExitIF {
        private ReplicationEventPublisherIF publisher;

        @Override
        public void init(ReplicationEventPublisherIF given) {
            publisher = given;
            publisher.unsubscribeEvent(ReplicationEventTypes.ALL_EVENTS);
            publisher.subscribeEvent(ReplicationEventTypes.BEFORE_INSERT_EVENT);
        }

        @Override
        public boolean processReplicationEvent(ReplicationEventIF event) throws UserExitException {
            if (publisher.getParameter().equals("throw")) {
                throw new UserExitException("no thanks");
            }
            if (publisher.getParameter().equals("connect")) {
                return publisher.getSharedConnection() != null;
            }
            String value = event.getData().getString("v");
            event.logEvent("saw\n" + value);
            return !value.equals("junk");
        }

        @Override
        public void finish() {}
    }
}
