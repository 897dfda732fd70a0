package dev.spoor.cli.home;

import dev.spoor.change.SpoorException;
import dev.spoor.compile.JavaSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.main.DefaultRoutesCollector;
import org.apache.camel.spi.Resource;
import org.apache.camel.util.AntPathMatcher;
import org.jspecify.annotations.Nullable;

/**
 * Finds the routes of a home: the files in routes/, and what camel.main.routesIncludePattern adds. Camel is not left
 * to find files in the home, since it starts at the working folder and splits a path at a comma.
 */
final class HomeRoutes extends DefaultRoutesCollector {
    private final Home home;

    HomeRoutes(Home home) {
        this.home = home;
    }

    @Override
    public Collection<RoutesBuilder> collectRoutesFromDirectory(
            CamelContext context, @Nullable String excluded, @Nullable String included) {
        List<RoutesBuilder> builders = buildersOf(home.readAll(files(excluded, included)), context);
        builders.addAll(super.collectRoutesFromDirectory(context, excluded, included));
        return builders;
    }

    List<RoutesBuilder> buildersOf(Map<Path, String> texts, CamelContext context) {
        List<RoutesBuilder> builders = new ArrayList<>();
        List<JavaSource> java = new ArrayList<>();
        texts.forEach((file, text) -> {
            if (Home.hasExtension(file, ".yaml") || Home.hasExtension(file, ".yml")) {
                builders.add(YamlRoutes.load(home.nameOf(file), text, context));
            } else if (Home.hasExtension(file, ".java")) {
                java.add(new JavaSource(home.nameOf(file), text));
            } else {
                throw SpoorException.misconfigured(home.nameOf(file)
                        + " is not a route file. End its name in .yaml or .java, or move it into a folder.");
            }
        });
        if (!java.isEmpty()) {
            builders.addAll(JavaRoutes.compile(java, context));
        }
        return builders;
    }

    @Override
    public Collection<Resource> findRouteResourcesFromDirectory(
            CamelContext context, @Nullable String excluded, @Nullable String included) {
        List<String> elsewhere =
                each(included).filter(pattern -> !isInHome(pattern)).toList();
        return elsewhere.isEmpty()
                ? List.of()
                : super.findRouteResourcesFromDirectory(context, excluded, String.join(",", elsewhere));
    }

    Set<Path> files(@Nullable String excluded, @Nullable String included) {
        Set<Path> files = new TreeSet<>(home.routeFiles());
        each(included)
                .filter(HomeRoutes::isInHome)
                .forEach(pattern -> home.allFiles().stream()
                        .filter(file -> matches(pattern, home.nameOf(file)))
                        .forEach(files::add));
        each(excluded)
                .forEach(pattern -> files.removeIf(file -> matches(pattern, home.nameOf(file))
                        || matches(pattern, file.getFileName().toString())));
        return files;
    }

    private static Stream<String> each(@Nullable String patterns) {
        return patterns == null || patterns.isBlank()
                ? Stream.empty()
                : Stream.of(patterns.split(",")).map(String::strip);
    }

    private static boolean isInHome(String pattern) {
        return pattern.startsWith("file:") && !pattern.startsWith("file:/");
    }

    private static boolean matches(String pattern, String name) {
        return AntPathMatcher.INSTANCE.match(pattern.replaceAll("^file:(\\./)?|\\?optional=true$", ""), name);
    }
}
