package dev.spoor.cli.home;

import dev.spoor.change.SpoorException;
import dev.spoor.text.TextFile;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.Route;
import org.apache.camel.spi.Resource;

/** Where a home's files are, and how they are read. */
public final class Home {
    private final Path folder;

    public Home(Path folder) {
        this.folder = folder.toAbsolutePath().normalize();
    }

    public Path folder() {
        return folder;
    }

    /** The folder, which must exist. */
    public Path requireFolder() {
        if (!Files.isDirectory(folder)) {
            throw SpoorException.misconfigured(
                    "There is no folder " + folder + ". Name a home with --home, or write one with spoor init.");
        }
        return folder;
    }

    Path properties() {
        return folder.resolve("application.properties");
    }

    public Path routes() {
        return folder.resolve("routes");
    }

    Path processors() {
        return folder.resolve("processors");
    }

    Path lib() {
        return processors().resolve("lib");
    }

    boolean isProperties(Path file) {
        return folder.equals(file.getParent()) && nameOf(file).matches("application(-.*)?\\.properties");
    }

    /** The file that has the route; the home itself where Camel knows none. */
    Path fileOf(Route route) {
        Resource source = route.getSourceResource();
        return source == null ? folder : folder.resolve(source.getLocation());
    }

    /** A file's name in messages. */
    String nameOf(Path file) {
        return folder.relativize(file).toString();
    }

    /** The files directly in routes/, less the hidden ones and those that editors leave behind. */
    List<Path> routeFiles() {
        return list(routes()).stream()
                .filter(file -> !Files.isDirectory(file))
                .filter(file -> !isLeftover(file))
                .toList();
    }

    /** The properties files, and all that is in processors/. */
    List<Path> settingsAndProcessors() {
        return Stream.concat(
                        list(folder).stream().filter(this::isProperties),
                        Files.isDirectory(processors()) ? filesUnder(processors()).stream() : Stream.empty())
                .filter(file -> !isLeftover(file))
                .toList();
    }

    List<Path> allFiles() {
        return filesUnder(folder);
    }

    List<Path> classPath() {
        List<Path> entries = new ArrayList<>(List.of(processors(), lib()));
        entries.addAll(list(lib()));
        entries.removeIf(entry -> !Files.isDirectory(entry) && !hasExtension(entry, ".jar"));
        return entries;
    }

    /** A file's text, without its byte order mark. */
    String read(Path file) {
        return TextFile.read(nameOf(file), file).text();
    }

    /** In the order given. */
    Map<Path, String> readAll(Collection<Path> files) {
        Map<Path, String> texts = new LinkedHashMap<>();
        files.forEach(file -> texts.put(file, read(file)));
        return texts;
    }

    static boolean hasExtension(Path file, String extension) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
    }

    private static boolean isLeftover(Path file) {
        return file.getFileName().toString().matches("(?s)\\..*|.*~|#.*#");
    }

    private static List<Path> filesUnder(Path directory) {
        try (Stream<Path> entries = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
            return entries.filter(Files::isRegularFile).toList();
        } catch (IOException e) {
            throw unreadable(directory, e);
        }
    }

    private static List<Path> list(Path directory) {
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.sorted().toList();
        } catch (IOException e) {
            throw unreadable(directory, e);
        }
    }

    private static SpoorException unreadable(Path path, IOException cause) {
        return SpoorException.misconfigured("Cannot read " + path
                + (cause instanceof AccessDeniedException
                        ? ". Run Spoor as its owner, or give this user the right to read it."
                        : ": " + cause));
    }
}
