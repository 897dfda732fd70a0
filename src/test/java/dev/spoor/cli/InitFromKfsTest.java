package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InitFromKfsTest {
    private static final String TWO_SERVICES = """
            [defaults]
            svc-applier-filters = last
            property=replicator.filter.a.x=default
            [east]
            replication-password=hunter2
            svc-remote-filter="b, pkey"   # the manual's spelling
            svc_extractor_filters=a;
            property = replicator.filter.a.x = C:\\rules;
            property=replicator.filter.b.definitionsFile=/etc/b.json
            property=replicator.applier.dbms.password=hunter2
            ;property=replicator.filter.a.off=1
            [west]
            svc-remote-filters=c
            """;

    @AutoClose
    final ScratchHome scratch = new ScratchHome();

    private final Path home = scratch.folder().resolve("new");

    @Test
    void theArticlesLinesGiveAHomeThatDropsJunk() {
        init("\uFEFF[target]\r\nsvc-remote-filters=uselessdata property=replicator.filter.uselessdata.rule=0000;\r\n")
                .assertDone()
                .contains("Fill in the URLs");
        scratch.with("junk", "{\"operation\":\"insert\",\"table\":\"t\",\"after\":{\"v\":\"0000x\"}}");

        Call.spoor("try", "--home", home, scratch.folder().resolve("junk"))
                .assertDone()
                .contains("1 in, 0 out.");
    }

    @Test
    void stagesBecomeStepsInTheirOrderAndOnlyFiltersPropertiesAreTaken() {
        init(TWO_SERVICES, "--service=east")
                .assertDone()
                .contains("pkey is left out", "replicator.applier.dbms.password is left out")
                .contains("Bring the file of replicator.filter.b.definitionsFile")
                .doesNotContain("hunter2");

        assertThat(home.resolve("routes/new.yaml"))
                .content()
                .containsSubsequence("cdc-filter:a\n", "cdc-filter:b\n", "cdc-filter:last\n", "cdc-jdbc");
        assertThat(home.resolve("application.properties"))
                .content()
                .endsWith("\nreplicator.filter.a.x=C:\\\\rules\nreplicator.filter.b.definitionsFile=/etc/b.json\n")
                .doesNotContain("hunter2");
    }

    @Test
    void aPropertyOfAFilterThatNoListHasIsPointedOut() {
        init("svc-remote-filters=useless\nproperty=replicator.filter.uselessdata.rule=0000;")
                .assertDone()
                .contains("No filter list has uselessdata", "Did you mean useless?");
    }

    @Test
    void oneOfSeveralServicesHasToBeNamed() {
        init(TWO_SERVICES).assertRefused().contains("has the services east, west. Name one with --service");
        init(TWO_SERVICES, "--service=north").assertRefused().contains("east, west");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            role=slave                       | switches no filter on
            svc-remote-filters: a            | flysync.ini:1: Write this line as
            svc-remotes-filters=a            | flysync.ini:1: There is no stage remotes
            svc-remote-filters=a b           | flysync.ini:1: This is no list of filters
            property=replicator.filter.a.x   | flysync.ini:1: Write this line as property=
            """)
    void whatCouldLoseAFilterIsRefusedBeforeAnythingIsWritten(String line, String message) {
        init(line).assertRefused().contains(message);

        assertThat(home).doesNotExist();
    }

    private Call init(String ini) {
        return Call.spoor("init", home, "--kfs", saved(ini));
    }

    private Call init(String ini, String option) {
        return Call.spoor("init", home, "--kfs", saved(ini), option);
    }

    private Path saved(String ini) {
        return scratch.with("flysync.ini", ini).folder().resolve("flysync.ini");
    }
}
