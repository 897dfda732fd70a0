package dev.spoor.cli;

import dev.spoor.cli.demo.Demo;
import dev.spoor.cli.home.Home;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = {
            "Replicates a small shop database on an embedded PostgreSQL.",
            "It shows each change as it goes in and as it arrives, compares the two sides, and leaves nothing behind."
        },
        footer = "  spoor demo")
final class DemoCommand extends Subcommand {
    @Option(
            names = "--home",
            paramLabel = "DIR",
            description = "The home whose routes run, with the demo's source.url and target.url."
                    + " The default is Spoor's own folder.")
    Path home = Path.of(System.getProperty("spoor.installation", ""));

    @Option(names = "--watch", description = "Keep changes flowing until Ctrl-C, and print the status page's address.")
    boolean watch;

    @Override
    public Integer call() throws IOException, SQLException {
        // The demo asks whether a signal came, so that it can stop its server and remove its files.
        try (Termination onSignal = new Termination(() -> {})) {
            if (watch) {
                Demo.watch(new Home(home), out(), onSignal::happened);
            } else if (!Demo.play(new Home(home), out(), onSignal::happened)) {
                return ExitStatus.FAILED;
            }
        }
        out().printf("%nNext, with your own databases:%n");
        suggest("init", "my-home", "--from", "JDBC_URL", "--to", "JDBC_URL");
        return ExitStatus.DONE;
    }
}
