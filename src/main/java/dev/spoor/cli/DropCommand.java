package dev.spoor.cli;

import dev.spoor.cli.home.HomeMain;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "drop",
        description = {
            "Removes what a subscription put on its source, and its bookmarks.",
            "The subscription must not be running. The target keeps its tables and rows."
        },
        footer = "  spoor drop --home my-home --subscription shop")
final class DropCommand extends Subcommand {
    @Mixin
    HomeOption home = new HomeOption();

    @Mixin
    SubscriptionOption subscription = new SubscriptionOption();

    @Override
    public Integer call() throws IOException {
        try (HomeMain main = new HomeMain(home.home())) {
            List<String> done = main.inspect().drop(subscription.name);
            out().println(done.isEmpty() ? "There was nothing to remove." : String.join("\n", done));
            return ExitStatus.DONE;
        }
    }
}
