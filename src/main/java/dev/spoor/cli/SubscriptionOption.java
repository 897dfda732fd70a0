package dev.spoor.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option --subscription, of the commands that work on just one. */
final class SubscriptionOption {
    @Option(names = "--subscription", paramLabel = "NAME", description = "Needed where the home has several.")
    @Nullable
    String name;
}
