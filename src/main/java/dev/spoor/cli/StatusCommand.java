package dev.spoor.cli;

import dev.spoor.admin.Status;
import dev.spoor.admin.StatusJson;
import dev.spoor.admin.StatusText;
import dev.spoor.camel.SpoorOperations;
import dev.spoor.change.Culprit;
import dev.spoor.change.OneLine;
import dev.spoor.cli.home.HomeMain;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "status",
        description = {
            "Shows each subscription's state, position, lag, counts and last error, whether it runs or not.",
            "It changes nothing, and exits with 0 whatever the state."
        },
        footer = "  spoor status --home my-home --json")
final class StatusCommand extends Subcommand {

    @Mixin
    HomeOption home = new HomeOption();

    @Option(names = "--subscription", paramLabel = "NAME", description = "Only this one.")
    @Nullable
    String subscription;

    @Option(names = "--tables", description = "Also show each table's counts.")
    boolean tables;

    @Option(names = "--json", description = "Print it all as one line of JSON.")
    boolean json;

    @Override
    public Integer call() throws IOException {
        try (HomeMain main = new HomeMain(home.home())) {
            SpoorOperations operations = main.inspect();
            List<Status> all = subscription == null ? operations.status() : List.of(operations.status(subscription));
            if (json) {
                out().println(OneLine.of(StatusJson.of(all).toString()));
            } else if (all.isEmpty()) {
                err().println("No route starts at a Spoor source such as cdc-postgres.");
            } else {
                boolean several = operations.glance().size() > 1;
                all.forEach(status -> show(status, several));
            }
            return ExitStatus.DONE;
        }
    }

    private void show(Status status, boolean oneOfSeveral) {
        new StatusText(status, tables).lines().forEach(out()::println);
        Culprit culprit = status.error() == null ? null : status.error().culprit();
        if (culprit != null) {
            List<String> call = new ArrayList<>(List.of("skip", culprit.position()));
            if (!home.folder.toString().isEmpty()) {
                call.addAll(List.of("--home", home.folder.toString()));
            }
            if (oneOfSeveral) {
                call.addAll(List.of("--subscription", status.name()));
            }
            out().println("  Mend the cause and run again, or pass over that transaction:");
            out().print("  ");
            suggest(call.toArray(String[]::new));
        }
    }
}
