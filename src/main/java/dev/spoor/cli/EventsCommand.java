package dev.spoor.cli;

import dev.spoor.admin.Event;
import dev.spoor.admin.EventLog;
import dev.spoor.admin.Home;
import dev.spoor.change.OneLine;
import dev.spoor.change.SpoorException;
import dev.spoor.cli.home.HomeMain;
import dev.spoor.filter.Nearest;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "events",
        description = {
            "Shows the event log, oldest first: errors, retries, conflicts, and what exits have logged.",
            "It reads only state/, so it needs no server and no working route."
        },
        footer = "  spoor events --home my-home --kind error --last 5")
final class EventsCommand extends Subcommand {
    static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX").withZone(ZoneOffset.UTC);

    private static final String KINDS =
            "error, retry, standby, conflict, command, skip, copy, schema, reload, notice, exit";

    @Mixin
    HomeOption home = new HomeOption();

    @Option(names = "--subscription", paramLabel = "NAME", description = "Only the events of this subscription.")
    @Nullable
    String subscription;

    @Option(names = "--kind", paramLabel = "KIND", description = "Only one of: " + KINDS + ".")
    @Nullable
    String kind;

    @Option(names = "--last", paramLabel = "N", description = "Only the newest N of them.")
    int last = Integer.MAX_VALUE;

    @Option(names = "--json", description = "Print each event as a line of JSON.")
    boolean json;

    @Override
    public Integer call() throws IOException {
        if (last < 1) {
            throw SpoorException.misconfigured("--last cannot be " + last + ". Give a number from 1 up.");
        }
        List<String> kinds = List.of(KINDS.split(", ", -1));
        if (kind != null && kinds.stream().noneMatch(kind::equalsIgnoreCase)) {
            throw SpoorException.misconfigured(
                    OneLine.of("There is no kind of event " + kind + "." + Nearest.hint(kind, kinds)));
        }
        Path folder = home.home().requireFolder();
        List<Event> all = EventLog.read(new Home(folder));
        if (subscription != null) {
            requireKnown(subscription, all);
        }
        List<Event> wanted = all.stream()
                .filter(event -> subscription == null || event.subscription().equals(subscription))
                .filter(event -> kind == null || event.kind().equalsIgnoreCase(kind))
                .toList();
        for (Event event : wanted.subList(Math.max(0, wanted.size() - last), wanted.size())) {
            out().print(OneLine.of(json ? event.toJson() : asText(event)) + System.lineSeparator());
        }
        out().flush();
        if (wanted.isEmpty()) {
            err().println(all.isEmpty() ? "There are no events in " + folder + "." : noneAmong(all));
        }
        return ExitStatus.DONE;
    }

    /** One that has had no event is known from the routes. */
    private void requireKnown(String name, List<Event> all) throws IOException {
        Set<String> known = all.stream().map(Event::subscription).collect(Collectors.toCollection(TreeSet::new));
        if (known.contains(name)) {
            return;
        }
        try (HomeMain main = new HomeMain(home.home())) {
            main.inspect().glance().forEach(status -> known.add(status.name()));
        } catch (SpoorException brokenRoutes) {
            // This command is for such a home too.
        }
        if (!known.contains(name)) {
            throw SpoorException.misconfigured(
                    OneLine.of("There is no subscription " + name + "." + Nearest.hint(name, known)));
        }
    }

    private static String asText(Event event) {
        return "%s  %s  %-8s  %s"
                .formatted(TIME.format(event.time()), event.subscription(), event.kind(), event.message());
    }

    private static String noneAmong(List<Event> all) {
        return all.stream()
                .map(event -> OneLine.of(event.kind() + " of " + event.subscription()))
                .distinct()
                .sorted()
                .collect(Collectors.joining(", ", "There are no such events. The log has: ", "."));
    }
}
