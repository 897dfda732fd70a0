package dev.spoor.cli;

import dev.spoor.camel.SpoorOperations;
import dev.spoor.change.Leeway.Kind;
import dev.spoor.change.SpoorException;
import dev.spoor.cli.home.HomeMain;
import dev.spoor.verify.Report;
import dev.spoor.verify.VerifyOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "verify",
        description = {
            "Compares the source, as the filters change it, with each target database.",
            "It lists the missing, extra and differing keys, and exits with 1 if there are any.",
            "The subscription may be running. Without --repair, nothing is changed."
        },
        footer = "  spoor verify orders --home my-home --repair")
final class VerifyCommand extends Subcommand {
    @Parameters(paramLabel = "TABLE", description = "Names or patterns, as on either side. Default: all tables.")
    List<String> tables = new ArrayList<>();

    @Mixin
    HomeOption home = new HomeOption();

    @Option(names = "--subscription", paramLabel = "NAME", description = "Only this one. Default: all.")
    @Nullable
    String subscription;

    @Option(names = "--json", description = "Print the report as JSON.")
    boolean json;

    @Option(names = "--limit", paramLabel = "N", description = "List N keys of each kind for a table. Default: 20.")
    int limit = VerifyOptions.DEFAULT.examples();

    @Option(
            names = "--wait",
            paramLabel = "SECONDS",
            description = "How long a running subscription may take to catch up. Default: 600.")
    int patience = (int) VerifyOptions.DEFAULT.patience().toSeconds();

    @Option(names = "--repair", description = "Mend the rows that differ, through the filters and exits.")
    boolean repair;

    @Option(names = "--delete-extra", description = "With --repair: also extra rows that may be there on purpose.")
    boolean deleteExtra;

    @Option(names = "--overwrite", description = "With --repair: also rows that may differ on purpose.")
    boolean overwrite;

    @Override
    public Integer call() throws IOException {
        VerifyOptions options = new VerifyOptions(tables, limit, Duration.ofSeconds(patience), forced());
        try (HomeMain main = new HomeMain(home.home())) {
            SpoorOperations operations = main.inspect();
            Report report =
                    repair ? operations.repair(subscription, options) : operations.verify(subscription, options);
            (json ? List.of(VerifyJson.of(report)) : new VerifyText(report).lines()).forEach(out()::println);
            return report.isRight() ? ExitStatus.DONE : ExitStatus.FAILED;
        }
    }

    private Set<Kind> forced() {
        if (!repair && (deleteExtra || overwrite)) {
            throw SpoorException.misconfigured(
                    (overwrite ? "--overwrite" : "--delete-extra") + " says what a repair may do. Add --repair.");
        }
        Set<Kind> forced = overwrite ? EnumSet.of(Kind.DIFFERING, Kind.MISSING) : EnumSet.noneOf(Kind.class);
        if (deleteExtra) {
            forced.add(Kind.EXTRA);
        }
        return forced;
    }
}
