package dev.spoor.cli;

import dev.spoor.change.SpoorException;
import dev.spoor.cli.home.Home;
import dev.spoor.cli.home.NewHome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "init",
        description = {
            "Writes a home that replicates one database to another.",
            "It connects to neither, and overwrites nothing."
        },
        parameterListHeading = "%n",
        footer = {
            "  spoor init my-home --from 'jdbc:postgresql://db1/shop?user=spoor' \\",
            "                     --to 'jdbc:postgresql://db2/warehouse?user=spoor'"
        })
final class InitCommand extends Subcommand {
    private static final String URL_FORM = "jdbc:postgresql://HOST:PORT/DATABASE?user=NAME&password=SECRET";

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "The new home. The default is the current folder.")
    @Nullable
    Path folder;

    @Option(names = "--from", required = true, paramLabel = "URL", description = "The source's JDBC URL.")
    String from = "";

    @Option(names = "--to", required = true, paramLabel = "URL", description = "The target's JDBC URL.")
    String to = "";

    @Option(names = "--home", paramLabel = "DIR", description = "The same as DIR.")
    @Nullable
    Path homeOption;

    @Override
    public Integer call() throws IOException {
        if (folder != null && homeOption != null) {
            throw new ParameterException(spec.commandLine(), "Name the folder once, as DIR or with --home");
        }
        if (database("--from", from).equals(database("--to", to))) {
            throw SpoorException.misconfigured("--from and --to name the same database. Name another as the target.");
        }
        Path named = folder != null ? folder : Objects.requireNonNullElse(homeOption, Path.of("."));
        for (Path file : NewHome.write(new Home(named), from, to)) {
            out().println("Wrote " + file);
        }
        out().printf("%nNext:%n");
        suggest("check", "--home", named.toString());
        suggest("run", "--home", named.toString());
        return ExitStatus.DONE;
    }

    /** The server and database of a URL, as the driver reads them. */
    private static String database(String option, String url) {
        if (!url.startsWith("jdbc:postgresql:")) {
            throw SpoorException.misconfigured(option + " is not a PostgreSQL JDBC URL. Write it as " + URL_FORM);
        }
        Properties parts = Driver.parseURL(url, null);
        if (parts == null || parts.getProperty("PGHOST", "").contains("@")) {
            throw SpoorException.misconfigured(option + " is malformed. Write it as " + URL_FORM
                    + ", with %25 for a % in a value, %26 for & and %2B for +.");
        }
        return parts.getProperty("PGHOST") + ":" + parts.getProperty("PGPORT") + "/" + parts.getProperty("PGDBNAME");
    }
}
