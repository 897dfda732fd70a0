package dev.spoor.cli;

import dev.spoor.cli.home.Home;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option --home, of the commands that work on an existing home. */
final class HomeOption {
    @Option(names = "--home", paramLabel = "DIR", description = "The home. The default is the current folder.")
    Path folder = Path.of("");

    Home home() {
        return new Home(folder);
    }
}
