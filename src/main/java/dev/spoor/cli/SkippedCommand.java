package dev.spoor.cli;

import dev.spoor.admin.Home;
import dev.spoor.admin.Skip;
import dev.spoor.admin.Skips;
import dev.spoor.change.OneLine;
import dev.spoor.change.Secrets;
import dev.spoor.change.SpoorException;
import dev.spoor.filter.Nearest;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "skipped",
        description = {
            "Lists the transactions that were skipped, or prints the saved changes of one as lines of JSON.",
            "It reads only state/, so it needs no server and no working route."
        },
        footer = "  spoor skipped 0/1A2B3C8 --home my-home")
final class SkippedCommand extends Subcommand {

    @Parameters(paramLabel = "POSITION", arity = "0..1", description = "As it was given to spoor skip.")
    @Nullable
    String position;

    @Mixin
    HomeOption home = new HomeOption();

    @Option(names = "--subscription", paramLabel = "NAME", description = "Only those of this subscription.")
    @Nullable
    String subscription;

    @Override
    public Integer call() {
        Skips skips = new Skips(new Home(home.home().requireFolder()));
        List<Skip> ofTheSubscription =
                among(skips.done(), Skip::subscription, subscription, "skip of the subscription ");
        for (Skip skip : among(ofTheSubscription, each -> each.transaction().position(), position, "skip at ")) {
            if (position == null) {
                out().println(OneLine.of(String.join(
                        "  ",
                        EventsCommand.TIME.format(skip.time()),
                        skip.subscription(),
                        skip.transaction().position(),
                        skip.reason())));
            } else {
                skips.changes(skip, line -> out().print(OneLine.of(line) + System.lineSeparator()));
            }
        }
        out().flush();
        if (ofTheSubscription.isEmpty()) {
            err().println("No transaction has been skipped.");
        }
        return ExitStatus.DONE;
    }

    private static List<Skip> among(
            List<Skip> skips, Function<Skip, String> word, @Nullable String wanted, String what) {
        if (wanted == null) {
            return skips;
        }
        List<Skip> found = skips.stream()
                .filter(skip -> word.apply(skip).equalsIgnoreCase(wanted))
                .toList();
        if (found.isEmpty()) {
            throw SpoorException.misconfigured(OneLine.of("There is no " + what + Secrets.withoutCredentials(wanted)
                    + "." + Nearest.hint(wanted, skips.stream().map(word).toList())));
        }
        return found;
    }
}
