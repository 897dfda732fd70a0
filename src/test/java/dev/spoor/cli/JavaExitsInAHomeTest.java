package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.JdkTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The samples in processors/examples, and a compiled exit, through the command. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class JavaExitsInAHomeTest extends BetweenDatabases {
    private static final String LEGACY = """
            package legacy;
            import com.datamirror.ts.jrncontrol.JournalControlFieldRegistry;
            import com.datamirror.ts.target.publication.UserExitJournalHeader;
            import com.datamirror.ts.target.publication.userexit.*;
            import com.datamirror.ts.util.trace.Trace;
            public class Shout implements UserExitIF {
                public void init(ReplicationEventPublisherIF publisher) {
                    publisher.unsubscribeEvent(15925491);
                    publisher.subscribeEvent(16);
                    publisher.logEvent("Started with " + publisher.getParameter());
                    Trace.traceAlways("Started");
                }
                public boolean processReplicationEvent(ReplicationEventIF event) throws UserExitException {
                    int own = event.getSourceData().getColumnCount() - JournalControlFieldRegistry.getNumberOfJournalControlFields();
                    UserExitJournalHeader header = (UserExitJournalHeader) event.getJournalHeader();
                    event.logEvent(header.getEntryType() + " has " + own + " columns");
                    event.getData().setString("NAME", event.getData().getString(own).toUpperCase());
                    return true;
                }
                public void finish() {}
            }""";

    @Test
    void aJarForJava8RunsFromLib(@TempDir Path build) throws IOException {
        Path file = Files.writeString(build.resolve("Shout.java"), LEGACY);
        Path jar =
                Files.createDirectories(home.folder().resolve("processors/lib")).resolve("legacy.jar");
        JdkTool.run(
                "javac",
                "--release",
                "8",
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                build.toString(),
                file.toString());
        JdkTool.run("jar", "cf", jar.toString(), "-C", build.toString(), "legacy");
        route("java:legacy.Shout?parameter=loud");

        home.catchUp().assertDone();

        assertThat(target.query("table items")).containsExactly("1|TEA");
        home.call("events").assertDone().contains("legacy.Shout: Started with loud", "RR has 2 columns");
    }

    @Test
    void aMissingClassIsRefusedBeforeAnythingIsWritten() {
        route("java:Nowhere");

        home.catchUp().assertRefused().contains("There is no class Nowhere.");

        assertThat(source.slots()).isEmpty();
    }

    @Test
    void softDeleteKeepsRowsUntilTheirKeysComeBack() throws IOException {
        samples("SoftDelete", "TargetTable");
        route("java:SoftDelete");
        String fix = "alter table \"public\".\"items\" add \"deleted\" boolean not null default false";
        home.catchUp().assertStatus(1);
        home.call("events").assertDone().contains(fix);
        target.sql(fix);
        home.catchUp().assertDone();

        apply("insert into items values (2, 'cup'), (3, 'pot'), (4, 'lid'); delete from items where id < 4;"
                + "insert into items values (2, 'mug'); update items set id = 3 where id = 4");
        assertThat(target.query("table items order by 1")).containsExactly("1|tea|t", "2|mug|f", "3|lid|f");

        apply("truncate items; insert into items values (1, 'jam')");
        assertThat(target.query("table items order by 1")).containsExactly("1|jam|f", "2|mug|t", "3|lid|t");

        home.call("drop").assertDone();
        apply("update items set id = 2");
        assertThat(target.query("table items order by 1")).containsExactly("1|jam|t", "2|jam|f", "3|lid|t");
    }

    @Test
    void runningTotalsFollowCopiesChangesAndTruncates() throws IOException {
        source.sql("create table \"My orders\"(id int primary key, customer text, amount numeric);"
                + "insert into \"My orders\" values (1, 'a', 1.5), (2, 'a', 2), (3, 'b', null), (4, null, 9)");
        samples("RunningTotals", "TargetTable");
        route("java:RunningTotals?tables=My*&parameter=customer,amount");

        assertTotalsAfter("select 1", "a|3.5|2", "b|0|1");
        assertTotalsAfter(
                "update % set customer = 'c', id = 5 where id = 3; update % set amount = 10 where id = 5;"
                        + "delete from % where id = 1; insert into % values (6, 'it''s', 1); update % set customer = 'a' where id = 4",
                "a|11.0|2", "c|10|1", "it's|1|1");
        assertTotalsAfter("truncate %; insert into % values (1, 'd', 4)", "d|4|1");
        home.call("drop").assertDone();
        assertTotalsAfter("update % set customer = 'e'", "e|4|1");
    }

    @Test
    void theCommitNotifierWritesALineForEachTransaction() throws IOException {
        Path file = home.folder().resolve("commits.log");
        samples("CommitNotifier");
        route("java:CommitNotifier?parameter={{spoor.home}}/commits.log");
        home.catchUp().assertDone();
        String update = "update items set name = name || '!' returning xmin";
        List<String> ids = List.of(source.value(update), source.value(update));

        home.catchUp().assertDone();

        assertThat(Files.readAllLines(file)).map(line -> line.split(" ", -1)[1]).isEqualTo(ids);
    }

    @Test
    void softDeleteKeepsToItsOrigin() throws IOException {
        samples("SoftDelete", "TargetTable");
        route("java:SoftDelete");
        Files.writeString(
                home.folder().resolve("routes/a.yaml"), "              origin: branch:a\n", StandardOpenOption.APPEND);
        target.sql(
                "create table items(branch text, id int, name text, deleted boolean default false, primary key (branch, id));"
                        + " insert into items values ('b', 1, 'theirs')");
        home.catchUp().assertDone();

        apply("delete from items; insert into items values (1, 'jam'); truncate items");

        assertThat(target.query("table items order by 1")).containsExactly("a|1|jam|t", "b|1|theirs|f");
    }

    private void assertTotalsAfter(String changes, String... totals) {
        apply(changes.replace("%", "\"My orders\""));
        assertThat(target.query("table \"My orders_totals\" order by 1")).containsExactly(totals);
    }

    private void apply(String changes) {
        source.sql(changes);
        home.catchUp().assertDone();
    }

    private void samples(String... names) throws IOException {
        for (String name : names) {
            home.with(
                    "processors/" + name + ".java",
                    Files.readString(Path.of("processors", "examples", name + ".java")));
        }
    }

    private void route(String exit) {
        String route = ScratchHome.route(source.name(), source.url(), target.url())
                .replaceFirst("( *)steps:\\R", "$0$1  - to: {uri: \"cdc-exit:" + exit + "\"}\n");
        // The sink's options are the file's last lines. This one lets a test copy again.
        home.with("routes/a.yaml", route + "              existingRows: replace\n");
    }
}
