package dev.spoor.cli;

import dev.spoor.change.OneLine;
import dev.spoor.cli.home.HomeMain;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "skip",
        description = {
            "Passes over the transaction that a subscription has stopped at, whether it runs or not.",
            "Its changes are saved as the filters leave them, and spoor skipped shows them."
        },
        footer = "  spoor skip 0/1A2B3C8 --home my-home")
final class SkipCommand extends Subcommand {

    @Parameters(paramLabel = "POSITION", description = "As spoor status shows it with the error.")
    String position = "";

    @Mixin
    HomeOption home = new HomeOption();

    @Option(names = "--subscription", paramLabel = "NAME", description = "Needed where the home has several.")
    @Nullable
    String subscription;

    @Override
    public Integer call() throws IOException {
        try (HomeMain main = new HomeMain(home.home())) {
            out().println(OneLine.of(main.inspect().skip(subscription, position)));
            return ExitStatus.DONE;
        }
    }
}
