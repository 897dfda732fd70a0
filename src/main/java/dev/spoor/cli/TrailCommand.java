package dev.spoor.cli;

import dev.spoor.change.SpoorException;
import dev.spoor.cli.home.HomeMain;
import dev.spoor.trail.NamedTrail;
import dev.spoor.trail.Retention;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "trail",
        description = "Reads and trims a trail, also while its writer and its readers run.",
        subcommands = {TrailCommand.Info.class, TrailCommand.Listing.class, TrailCommand.Purge.class},
        synopsisSubcommandLabel = "COMMAND",
        commandListHeading = "%nCommands:%n",
        footer = "  spoor trail info --home my-home")
final class TrailCommand extends Subcommand {
    @Override
    public Integer call() {
        throw SpoorException.misconfigured(
                "Say what to do with the trail: info, list or purge. See spoor trail --help.");
    }

    /** Finds the trails that the options name. */
    abstract static class OnTrails extends Subcommand {
        @Mixin
        HomeOption home = new HomeOption();

        @Option(
                names = "--trail",
                paramLabel = "NAME",
                description = "The name after cdc-trail:, where the home has several.")
        @Nullable
        String name;

        @Option(
                names = "--directory",
                paramLabel = "DIR",
                description = "A trail's folder, in place of a home's routes.")
        @Nullable
        Path directory;

        abstract void run(List<NamedTrail> trails);

        @Override
        public Integer call() throws IOException {
            if (directory != null) {
                run(List.of(NamedTrail.in(directory.toAbsolutePath().normalize())));
                return ExitStatus.DONE;
            }
            try (HomeMain main = new HomeMain(home.home())) {
                List<NamedTrail> all = main.inspect().trails();
                List<NamedTrail> named = all.stream()
                        .filter(each -> name == null || each.name().equals(name))
                        .toList();
                if (named.isEmpty()) {
                    throw SpoorException.misconfigured(
                            all.isEmpty()
                                    ? "No route of this home has a cdc-trail. Name another home, or a folder with --directory."
                                    : "There is no trail " + name + ". The routes have: " + namesOf(all) + ".");
                }
                run(named);
                return ExitStatus.DONE;
            }
        }

        static NamedTrail theOne(List<NamedTrail> trails) {
            if (trails.size() > 1) {
                throw SpoorException.misconfigured(
                        "Name one trail with --trail or --directory. The routes have: " + namesOf(trails) + ".");
            }
            return trails.get(0);
        }

        private static String namesOf(List<NamedTrail> trails) {
            return trails.stream().map(NamedTrail::name).collect(Collectors.joining(", "));
        }
    }

    @Command(
            name = "info",
            description = "Shows a trail's extent, its tables and their copies, and its readers.",
            footer = "  spoor trail info --home my-home")
    static final class Info extends OnTrails {
        @Override
        void run(List<NamedTrail> trails) {
            out().println(trails.stream().map(TrailText::info).collect(Collectors.joining("\n\n")));
        }
    }

    @Command(
            name = "list",
            description = "Shows a trail's entries, a line each, and tests their checksums.",
            footer = "  spoor trail list --home my-home --from 1200 --to 1210 --rows")
    static final class Listing extends OnTrails {
        @Option(names = "--from", paramLabel = "N", description = "The first entry. Default: the oldest.")
        long from = 1;

        @Option(names = "--to", paramLabel = "N", description = "The last entry. Default: the newest.")
        long to = Long.MAX_VALUE;

        @Option(names = "--rows", description = "Also show each change, with its values.")
        boolean rows;

        @Override
        void run(List<NamedTrail> trails) {
            if (from < 1 || to < from) {
                throw SpoorException.misconfigured(
                        "Entries are numbered from 1. Give a --from of 1 or more, and a --to that is no lower.");
            }
            theOne(trails).list(from, to, new TrailText(rows, out()::println)::add);
        }
    }

    @Command(
            name = "purge",
            description = "Removes old segments that no known reader needs. The last one always stays.",
            footer = "  spoor trail purge --home my-home --older-than 12h")
    static final class Purge extends OnTrails {
        @Option(
                names = "--older-than",
                paramLabel = "AGE",
                description = "Such as 0, 12h or 7d. Default: the route's retention.")
        @Nullable
        String age;

        @Option(
                names = "--forget",
                paramLabel = "READER",
                description = "First forget this reader, by its name or id: one that is gone for good.")
        @Nullable
        String reader;

        @Override
        void run(List<NamedTrail> trails) {
            NamedTrail trail = theOne(trails);
            Duration limit = trail.ageOrRetention(age == null ? null : Retention.parseAge("--older-than", age));
            if (reader != null) {
                out().println("Forgot the reader " + TrailText.nameOf(trail.forget(reader)) + ".");
            }
            out().println(TrailText.purged(trail.purge(limit), trail.summary()));
        }
    }
}
