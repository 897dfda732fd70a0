package dev.spoor.cli.home;

import dev.spoor.change.SpoorException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.FailedToCreateRouteException;
import org.apache.camel.FailedToStartRouteException;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;

/** Says in one message why a home does not load, and finds the file and line to blame. */
final class LoadFailure {
    private final Home home;
    private final CamelContext context;
    private final Causes causes;

    private LoadFailure(Home home, CamelContext context, Throwable failure) {
        this.home = home;
        this.context = context;
        causes = new Causes(failure);
    }

    static SpoorException explain(Home home, CamelContext context, Throwable failure) {
        LoadFailure load = new LoadFailure(home, context, failure);
        Diagnosis diagnosis = Diagnosis.of(load.causes, context);
        Optional<String> word = Optional.ofNullable(diagnosis.culprit());
        String place = load.yamlMark(word)
                .or(load::javaFrame)
                .or(() -> load.failedRoute().map(route -> load.placeIn(route, word)))
                .or(() -> word.flatMap(load::anyMentionOf))
                .map(found -> found + ": ")
                .orElse("");
        return SpoorException.misconfigured(place + diagnosis.text());
    }

    private Optional<String> yamlMark(Optional<String> word) {
        return causes.of(MarkedYamlEngineException.class)
                .flatMap(yaml -> yaml.getProblemMark().stream())
                // A wrong key may be marked at the start of its map.
                .map(mark -> word.flatMap(
                                found -> mentionOf(found, home.folder().resolve(mark.getName()), mark.getLine() + 1))
                        .orElse(mark.getName() + ":" + (mark.getLine() + 1)))
                .findFirst();
    }

    /** Where a Java route threw. */
    private Optional<String> javaFrame() {
        return Arrays.stream(causes.root().getStackTrace())
                .filter(frame -> JavaRoutes.LOADER.equals(frame.getClassLoaderName()))
                .map(frame -> "routes/" + frame.getFileName() + ":" + frame.getLineNumber())
                .findFirst();
    }

    private Optional<RouteDefinition> failedRoute() {
        return Stream.concat(
                        causes.of(FailedToCreateRouteException.class).map(FailedToCreateRouteException::getRouteId),
                        causes.of(FailedToStartRouteException.class).map(FailedToStartRouteException::getRouteId))
                .filter(Objects::nonNull)
                .map(((ModelCamelContext) context)::getRouteDefinition)
                .filter(route -> route != null && route.getResource() != null)
                .findFirst();
    }

    private String placeIn(RouteDefinition route, Optional<String> word) {
        String name = route.getResource().getLocation();
        return word.flatMap(found -> mentionOf(found, home.folder().resolve(name), startOf(route)))
                .orElse(placeOf(route));
    }

    static String placeOf(RouteDefinition route) {
        String name = route.getResource() == null
                ? route.getRouteId()
                : route.getResource().getLocation();
        return startOf(route) > 0 ? name + ":" + startOf(route) : name;
    }

    private static int startOf(RouteDefinition route) {
        return Math.max(route.getLineNumber(), route.getInput().getLineNumber());
    }

    private Optional<String> anyMentionOf(String word) {
        List<Path> files = new ArrayList<>(List.of(home.properties()));
        files.addAll(home.routeFiles());
        return files.stream().flatMap(file -> mentionOf(word, file, 1).stream()).findFirst();
    }

    /** Camel keeps no line for an option or a placeholder, so the first line that names it is taken. */
    private Optional<String> mentionOf(String word, Path file, int fromLine) {
        List<String> lines = Files.isRegularFile(file) ? home.read(file).lines().toList() : List.of();
        Pattern mention = Pattern.compile("^(?!\\s*(#|//)).*(?<![\\w.-])" + Pattern.quote(word) + "(?![\\w-])");
        return IntStream.rangeClosed(Math.max(fromLine, 1), lines.size())
                .filter(line -> mention.matcher(lines.get(line - 1)).find())
                .mapToObj(line -> home.nameOf(file) + ":" + line)
                .findFirst();
    }
}
