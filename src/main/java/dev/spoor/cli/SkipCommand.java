package dev.spoor.cli;

import dev.spoor.change.OneLine;
import dev.spoor.cli.home.HomeMain;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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

    @Mixin
    SubscriptionOption subscription = new SubscriptionOption();

    @Override
    public Integer call() throws IOException {
        try (HomeMain main = new HomeMain(home.home())) {
            out().println(OneLine.of(main.inspect().skip(subscription.name, position)));
            return ExitStatus.DONE;
        }
    }
}
