package dev.spoor.cli;

import dev.spoor.admin.Status;
import dev.spoor.admin.Status.State;
import dev.spoor.change.SpoorException;
import java.util.List;
import java.util.stream.Stream;

/** What the subscriptions' states at one moment mean for {@code run}. */
record Outcome(List<Status> subscriptions) {
    boolean allFinished() {
        return unfinished().findAny().isEmpty();
    }

    boolean onlyPausedAreLeft() {
        return !allFinished() && unfinished().allMatch(each -> each.state() == State.PAUSED);
    }

    /** A server that goes away is waited for. One that was never there is more likely a wrong URL. */
    boolean onlyWrongUrlsAreLeft() {
        return !allFinished() && unfinished().allMatch(Outcome::neverReached);
    }

    int exitStatus() {
        int worst = onlyWrongUrlsAreLeft()
                ? ExitStatus.MISCONFIGURED
                : onlyPausedAreLeft() ? ExitStatus.FAILED : ExitStatus.DONE;
        for (Status subscription : subscriptions) {
            SpoorException error = subscription.error();
            if (subscription.state() == State.FAILED) {
                worst = Math.max(worst, error == null ? ExitStatus.FAILED : ExitStatus.of(error));
            }
        }
        return worst;
    }

    /** A subscription logs every failure but that of its first try to connect. */
    List<String> unreported() {
        if (onlyPausedAreLeft()) {
            return unfinished()
                    .map(each -> each.name() + " is paused. 'spoor resume' ends the pause.")
                    .toList();
        }
        return onlyWrongUrlsAreLeft()
                ? unfinished()
                        .flatMap(each -> Stream.ofNullable(each.error()))
                        .map(SpoorException::getMessage)
                        .toList()
                : List.of();
    }

    private Stream<Status> unfinished() {
        return subscriptions.stream().filter(each -> each.state() != State.STOPPED && each.state() != State.FAILED);
    }

    private static boolean neverReached(Status subscription) {
        SpoorException error = subscription.error();
        return !subscription.everConnected() && error != null && error.kind() == SpoorException.Kind.UNREACHABLE;
    }
}
