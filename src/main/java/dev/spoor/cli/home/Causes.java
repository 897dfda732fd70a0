package dev.spoor.cli.home;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.util.ObjectHelper;

/** An exception and its causes, the deepest first. */
final class Causes {
    private final List<Throwable> chain = new ArrayList<>();

    Causes(Throwable failure) {
        ObjectHelper.createExceptionIterable(failure).forEach(chain::add);
    }

    Throwable root() {
        return chain.get(0);
    }

    <T extends Throwable> Stream<T> of(Class<T> type) {
        return chain.stream().filter(type::isInstance).map(type::cast);
    }

    <T extends Throwable> Optional<T> first(Class<T> type) {
        return of(type).findFirst();
    }

    /** Camel has no exception types for some failures, only wording. */
    Optional<MatchResult> rootSays(String regex) {
        return Pattern.compile(regex)
                .matcher(String.valueOf(root().getMessage()))
                .results()
                .findFirst();
    }
}
