package dev.spoor.cli;

import dev.spoor.admin.StatusText;
import dev.spoor.camel.SpoorOperations;
import dev.spoor.change.OneLine;
import dev.spoor.cli.home.HomeMain;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "pause",
        description = {
            "Pauses a subscription, whether it runs or not, once the batch in hand is delivered.",
            "The pause outlasts a restart. A PostgreSQL source keeps its log meanwhile."
        },
        footer = "  spoor pause --home my-home --subscription shop")
final class PauseCommand extends Subcommand {

    @Mixin
    HomeOption home = new HomeOption();

    @Mixin
    SubscriptionOption subscription = new SubscriptionOption();

    @Override
    public Integer call() throws IOException {
        try (HomeMain main = new HomeMain(home.home())) {
            SpoorOperations operations = main.inspect();
            out().println(OneLine.of(operations.pause(subscription.name)));
            new StatusText(operations.status(subscription.name), false).lines().forEach(out()::println);
            return ExitStatus.DONE;
        }
    }
}
