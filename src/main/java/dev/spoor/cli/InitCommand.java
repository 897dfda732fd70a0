package dev.spoor.cli;

import dev.spoor.change.SpoorException;
import dev.spoor.cli.home.FlysyncIni;
import dev.spoor.cli.home.Home;
import dev.spoor.cli.home.KfsFilters;
import dev.spoor.cli.home.NewHome;
import dev.spoor.text.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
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
    private static final String URL_TO_FILL_IN = "jdbc:postgresql://%s.invalid:5432/DATABASE?user=NAME";

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "The new home. The default is the current folder.")
    @Nullable
    Path folder;

    @Option(
            names = "--from",
            paramLabel = "URL",
            description = "The source's JDBC URL: PostgreSQL, MariaDB, MySQL, IRIS or Cache.")
    @Nullable
    String from;

    @Option(names = "--to", paramLabel = "URL", description = "The target's JDBC URL.")
    @Nullable
    String to;

    @Option(
            names = "--dstime",
            description = "Polls markers instead of reading the log. An IRIS or Cache URL implies it.")
    boolean dstime;

    @Option(
            names = "--kfs",
            paramLabel = "FILE",
            description = "A flysync.ini, whose filters the route gets. With it, the URLs can be filled in later.")
    @Nullable
    Path ini;

    @Option(
            names = "--service",
            paramLabel = "NAME",
            split = ",",
            description = "The service in that file. Needed where several have filters.")
    List<String> services = new ArrayList<>();

    @Option(names = "--home", paramLabel = "DIR", description = "The same as DIR.")
    @Nullable
    Path homeOption;

    @Override
    public Integer call() throws IOException {
        if (folder != null && homeOption != null) {
            throw new ParameterException(spec.commandLine(), "Name the folder once, as DIR or with --home");
        }
        if (ini == null && (from == null || to == null)) {
            throw new ParameterException(
                    spec.commandLine(), "Missing required option: '" + (from == null ? "--from" : "--to") + "=URL'");
        }
        if (ini == null && !services.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "--service needs --kfs");
        }
        String source = Objects.requireNonNullElse(from, URL_TO_FILL_IN.formatted("SOURCE"));
        String target = Objects.requireNonNullElse(to, URL_TO_FILL_IN.formatted("TARGET"));
        JdbcUrl sourceUrl = JdbcUrl.parse("--from", source);
        String scheme = schemeFor(source, sourceUrl.logScheme());
        if (sourceUrl.equals(JdbcUrl.parse("--to", target))) {
            throw SpoorException.misconfigured("--from and --to name the same database. Name another as the target.");
        }
        Path named = folder != null ? folder : Objects.requireNonNullElse(homeOption, Path.of("."));
        KfsFilters filters =
                ini == null ? new KfsFilters() : new FlysyncIni(TextFile.read(ini.toString(), ini)).filtersOf(services);
        for (Path file : NewHome.write(new Home(named), scheme, source, target, filters)) {
            out().println("Wrote " + file);
        }
        filters.notes().forEach(out()::println);
        if (from == null || to == null) {
            out().println("Fill in the URLs in application.properties.");
        }
        out().printf("%nNext:%n");
        suggest("check", "--home", named.toString());
        suggest("run", "--home", named.toString());
        return ExitStatus.DONE;
    }

    private String schemeFor(String url, @Nullable String logScheme) {
        if (url.startsWith("jdbc:IRIS:")
                || url.startsWith("jdbc:Cache:")
                || (dstime && JdbcUrl.POSTGRES.equals(logScheme))) {
            return "cdc-dstime";
        }
        if (logScheme == null) {
            throw SpoorException.misconfigured("--from names a database that Spoor cannot read. Its URL must start with"
                    + " jdbc:postgresql:, jdbc:mariadb:, jdbc:mysql:, jdbc:IRIS: or jdbc:Cache:.");
        }
        if (dstime) {
            throw SpoorException.misconfigured("MySQL and MariaDB have no markers to poll. Leave --dstime out.");
        }
        return logScheme;
    }
}
