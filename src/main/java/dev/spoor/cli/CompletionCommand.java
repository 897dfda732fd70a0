package dev.spoor.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "completion",
        description = "Prints a script with which bash and zsh complete commands and options.",
        footer = "  source <(spoor completion)")
final class CompletionCommand extends Subcommand {
    /** Every command takes it, so that a wrapper can always add it. */
    @Mixin
    HomeOption unused = new HomeOption();

    @Override
    public Integer call() {
        out().println(AutoComplete.bash("spoor", spec.root().commandLine()));
        return ExitStatus.DONE;
    }
}
