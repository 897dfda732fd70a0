package dev.spoor.cli;

import dev.spoor.camel.ChangeConverters;
import dev.spoor.change.Change;
import dev.spoor.change.RowChange;
import dev.spoor.change.Transaction;
import dev.spoor.cli.home.HomeMain;
import dev.spoor.filter.FilterSetup;
import dev.spoor.text.TextFile;
import dev.spoor.trial.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "try",
        description = {
            "Runs a route's filters on sample changes, with no server.",
            "It prints what goes in and what comes out. A sample is a line of JSON, with operation, table, before and after."
        },
        parameterListHeading = "%n",
        footer = "  echo '{\"operation\":\"insert\",\"table\":\"t\",\"after\":{\"id\":1,\"v\":\"0000x\"}}' | spoor try")
final class TryCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "FILE", description = "The samples. The default, or -, is standard input.")
    String file = "-";

    @Mixin
    HomeOption home = new HomeOption();

    @Option(names = "--subscription", paramLabel = "NAME", description = "Needed where the home has several.")
    @Nullable
    String subscription;

    @Option(
            names = "--sink",
            paramLabel = "NAME",
            description = "Needed where the route's sinks have different filters.")
    @Nullable
    String sink;

    private int changesIn;
    private int changesOut;

    @Override
    public Integer call() throws IOException {
        try (HomeMain main = new HomeMain(home.home())) {
            List<FilterSetup> steps = main.inspect().filters(subscription, sink);
            TextFile samples = file.equals("-")
                    ? TextFile.read("standard input", () -> System.in)
                    : TextFile.read(file, Path.of(file));
            new Trial(steps.toArray(FilterSetup[]::new)).run(samples, this::show);
            out().println(changesIn + " in, " + changesOut + " out."
                    + (steps.isEmpty() ? " The route has no cdc-filter step." : ""));
            return ExitStatus.DONE;
        }
    }

    private void show(Transaction in, Transaction out) {
        in.changes().forEach(change -> out().println("in   " + ChangeConverters.toJson(change)));
        out.changes().forEach(change -> out().println("out  " + ChangeConverters.toJson(change) + remarkOn(change)));
        if (out.changes().isEmpty()) {
            out().println("out  (nothing)");
        }
        out().println();
        changesIn += in.changes().size();
        changesOut += out.changes().size();
    }

    private static String remarkOn(Change change) {
        if (change instanceof Change.MarkAll) {
            return " (the rows stay, and are marked)";
        }
        if (!(change instanceof RowChange row) || !row.lenient()) {
            return "";
        }
        return row.expect() == RowChange.Expect.IF_PRESENT || row.after() == null ? " (if present)" : " (upsert)";
    }
}
