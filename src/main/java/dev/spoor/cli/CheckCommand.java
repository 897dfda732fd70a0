package dev.spoor.cli;

import dev.spoor.admin.Status;
import dev.spoor.camel.SpoorOperations;
import dev.spoor.camel.page.StatusPage;
import dev.spoor.change.Finding;
import dev.spoor.cli.home.HomeMain;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description = {
            "Tests routes, servers and rights, and changes nothing.",
            "It lists every finding with its fix, and exits with 1 if there is any."
        },
        footer = "  spoor check --home my-home --sql > fixes.sql")
final class CheckCommand extends Subcommand {
    @Mixin
    HomeOption home = new HomeOption();

    @Option(names = "--sql", description = "Print the findings as a script for the database administrator.")
    boolean sql;

    @Override
    public Integer call() throws IOException {
        try (HomeMain main = new HomeMain(home.home())) {
            SpoorOperations operations = main.inspect();
            StatusPage.checkProperties(main.getCamelContext());
            List<Finding> findings = operations.check();
            CheckReport report = new CheckReport(
                    operations.glance().stream().map(Status::name).toList(), findings);
            (sql ? report.asScript() : report.asText()).forEach(out()::println);
            return findings.stream().allMatch(Finding::note) ? ExitStatus.DONE : ExitStatus.FAILED;
        }
    }
}
