package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.admin.Status.State;
import dev.spoor.cli.home.Home;
import dev.spoor.cli.home.HomeMain;
import dev.spoor.docs.FromDocs;
import dev.spoor.testing.Await;
import dev.spoor.testing.Ports;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DocsOnTrailsTest extends ByTheDocs {
    private static final String PASSWORD = "store-secret";

    @AutoClose
    final ScratchHome reader = new ScratchHome();

    @Test
    void overTheNetworkWithTls(
            @FromDocs(page = "cdc-trail", with = "beside the source") String capture,
            @FromDocs(page = "cdc-trail", with = "beside the target") String apply,
            @FromDocs(page = "cdc-trail", with = "keytool") String keytool,
            @FromDocs(page = "cdc-trail", with = "# The writer") String writersTls,
            @FromDocs(page = "cdc-trail", with = "# A reader") String readersTls)
            throws Exception {
        String commands = keytool.replace("dns:capture.example.com", "ip:127.0.0.1")
                .replace(
                        "keytool",
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                + " -J-XX:TieredStopAtLevel=1 -storepass " + PASSWORD);
        Launched.call(Map.of(), "bash", "-ec", "cd \"$0\"\n" + commands, home.folder())
                .assertDone();
        Files.copy(home.folder().resolve("trust.p12"), reader.folder().resolve("trust.p12"));
        String port = String.valueOf(Ports.free());
        String token = "trail.token=a-token-that-is-long-enough\n";
        properties(token + withVariable("STORE_PASSWORD", PASSWORD, writersTls));
        home.with("routes/capture.yaml", capture.replace("7410", port));
        reader.with("routes/apply.yaml", apply.replace("7410", port).replace("http:", "https:"))
                .with(
                        "application.properties",
                        token + "target.url=" + target.url() + "\n"
                                + withVariable("STORE_PASSWORD", PASSWORD, readersTls));

        try (HomeMain writer = new HomeMain(new Home(home.folder()))) {
            writer.launch();
            Await.until(
                    () -> "the copy: " + writer.operations().glance(),
                    () -> writer.operations().glance().get(0).state() == State.STREAMING);
            reader.catchUp().assertDone();
        }

        assertThat(source.differencesFrom(target)).isEmpty();
    }
}
