package dev.spoor.cli;

import dev.spoor.change.OneLine;
import dev.spoor.cli.home.HomeMain;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "refresh",
        description = {
            "Copies tables again, through the route's filters and exits, whether it runs or not.",
            "It exits once the copy has committed; with status 1 if it has kept rows that the source lacks."
        },
        footer = "  spoor refresh orders 'sales.*' --home my-home")
final class RefreshCommand extends Subcommand {
    @Parameters(
            paramLabel = "TABLE",
            arity = "1..*",
            description = "As on the source: table or schema.table, with * and ?.")
    List<String> tables = List.of();

    @Mixin
    HomeOption home = new HomeOption();

    @Mixin
    SubscriptionOption subscription = new SubscriptionOption();

    @Option(
            names = "--delete-extra",
            description = "Also delete the rows that a filter, an exit or a merge may have kept on purpose.")
    boolean deleteExtra;

    @Override
    public Integer call() throws IOException {
        try (HomeMain main = new HomeMain(home.home())) {
            boolean settled = main.inspect()
                    .refresh(subscription.name, tables, deleteExtra, line -> out().println(OneLine.of(line)));
            return settled ? ExitStatus.DONE : ExitStatus.FAILED;
        }
    }
}
