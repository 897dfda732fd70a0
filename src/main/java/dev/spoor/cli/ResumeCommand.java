package dev.spoor.cli;

import dev.spoor.change.OneLine;
import dev.spoor.cli.home.HomeMain;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "resume",
        description = {
            "Ends a pause, whether the subscription runs or not.",
            "One that has failed in an instance that still runs tries again."
        },
        footer = "  spoor resume --home my-home --subscription shop")
final class ResumeCommand extends Subcommand {

    @Mixin
    HomeOption home = new HomeOption();

    @Mixin
    SubscriptionOption subscription = new SubscriptionOption();

    @Override
    public Integer call() throws IOException {
        try (HomeMain main = new HomeMain(home.home())) {
            out().println(OneLine.of(main.inspect().resume(subscription.name)));
            return ExitStatus.DONE;
        }
    }
}
