package dev.spoor.cli;

import dev.spoor.camel.SpoorOperations;
import dev.spoor.camel.page.StatusPage;
import dev.spoor.change.SpoorException;
import dev.spoor.cli.home.HomeMain;
import dev.spoor.cli.home.Reloading;
import java.io.IOException;
import org.apache.camel.main.BaseMainSupport;
import org.apache.camel.main.MainListenerSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description = {
            "Runs the routes of a home.",
            "It stays up while any route can still run. SIGTERM or Ctrl-C lets it finish the batch in hand."
        },
        footer = "  spoor run --home my-home --until-caught-up")
final class RunCommand extends Subcommand {
    @Mixin
    HomeOption home = new HomeOption();

    @Option(names = "--until-caught-up", description = "Deliver all that was committed before the start, then exit.")
    boolean untilCaughtUp;

    private volatile @Nullable HomeMain running;

    @Override
    public Integer call() throws IOException {
        // Taken here, since SLF4J warns where a signal's thread logs while another sets it up.
        Logger log = LoggerFactory.getLogger(RunCommand.class);
        try (Termination onSignal = new Termination(() -> stop(log));
                CopyDisplay display = CopyDisplay.open()) {
            HomeMain main = new HomeMain(home.home());
            int status = run(main, onSignal, display);
            while (!onSignal.happened()
                    && main.reloading().filter(Reloading::needsRestart).isPresent()) {
                try {
                    HomeMain next = main.anew();
                    status = run(next, onSignal, display);
                    main = next;
                } catch (SpoorException failure) {
                    main.reloading().orElseThrow().awaitMending(failure, onSignal::happened);
                }
            }
            return onSignal.happened() ? ExitStatus.DONE : status;
        }
    }

    private int run(HomeMain main, Termination onSignal, CopyDisplay display) throws IOException {
        try (main) {
            running = main;
            if (onSignal.happened()) {
                return ExitStatus.DONE;
            }
            main.fix(SpoorOperations.UNTIL_CAUGHT_UP, String.valueOf(untilCaughtUp));
            RunWatch watch = new RunWatch(main, untilCaughtUp, display::show);
            main.addMainListener(watch);
            main.addMainListener(new MainListenerSupport() {
                @Override
                public void afterConfigure(BaseMainSupport configured) {
                    StatusPage.addTo(configured.getCamelContext(), !untilCaughtUp);
                }
            });
            main.run();
            Outcome outcome = watch.outcome();
            outcome.unreported().forEach(problem -> err().println("spoor: " + problem));
            return Math.max(outcome.exitStatus(), main.getExitCode());
        }
    }

    private void stop(Logger log) {
        log.info("Stopping, once the batch in hand is delivered.");
        HomeMain main = running;
        if (main != null) {
            main.completed();
        }
    }
}
