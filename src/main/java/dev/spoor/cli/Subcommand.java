package dev.spoor.cli;

import java.io.PrintWriter;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What the commands share: the layout of their help, and where they print. Each returns its exit status. */
@Command(
        sortOptions = false,
        sortSynopsis = false,
        descriptionHeading = "%n",
        optionListHeading = "%n",
        footerHeading = "%nExample:%n")
abstract class Subcommand implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    PrintWriter out() {
        return spec.commandLine().getOut();
    }

    PrintWriter err() {
        return spec.commandLine().getErr();
    }

    /** Prints a call that can be pasted into the shell that this one came from. */
    void suggest(String... arguments) {
        out().println(Stream.concat(Stream.of(System.getProperty("spoor.command", "spoor")), Stream.of(arguments))
                .map(word -> word.matches("[\\p{L}\\p{N}_./,-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" ", "  ", "")));
    }
}
