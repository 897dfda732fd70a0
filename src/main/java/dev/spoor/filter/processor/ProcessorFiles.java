package dev.spoor.filter.processor;

import dev.spoor.change.SpoorException;
import dev.spoor.filter.FilterContext;
import dev.spoor.filter.FilterNames;
import dev.spoor.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the sources of users' filters. */
public final class ProcessorFiles {
    private static final String FOLDER = "processors";
    private static final List<String> EXTENSIONS = List.of(".js", ".java");

    private ProcessorFiles() {}

    /** The filter's file in the home's processors/, or else on the class path. */
    public static Optional<TextFile> find(String filter, String extension, FilterContext context) throws IOException {
        List<Path> files = list(context).stream()
                .filter(file -> EXTENSIONS.contains(extensionOf(file)) && FilterNames.same(filter, stemOf(file)))
                .toList();
        if (files.size() > 1) {
            throw SpoorException.misconfigured("Both " + files.get(0).getFileName() + " and "
                    + files.get(1).getFileName() + " in processors/ are the filter " + filter + ". Rename one.");
        }
        if (!files.isEmpty()) {
            return Optional.of(files.get(0))
                    .filter(file -> extensionOf(file).equals(extension))
                    .map(file -> read(file, context));
        }
        return Stream.of(filter, FilterNames.canonical(filter))
                .flatMap(stem -> Stream.of(FOLDER + "/" + stem + extension, stem + extension))
                .flatMap(name -> Stream.ofNullable(context.classLoader().getResource(name))
                        .map(url -> TextFile.read(name, url::openStream)))
                .findFirst();
    }

    /** The filters that have such a file in the home. */
    public static List<String> names(String extension, FilterContext context) throws IOException {
        return list(context).stream()
                .filter(file -> extensionOf(file).equals(extension))
                .map(ProcessorFiles::stemOf)
                .toList();
    }

    public static Path folder(FilterContext context) {
        return context.home().resolve(FOLDER);
    }

    public static TextFile read(Path file, FilterContext context) {
        Path home = context.home().normalize();
        Path path = file.normalize();
        return TextFile.read((path.startsWith(home) ? home.relativize(path) : path).toString(), path);
    }

    private static List<Path> list(FilterContext context) throws IOException {
        if (!Files.isDirectory(folder(context))) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder(context))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    private static String stemOf(Path file) {
        return Objects.toString(file.getFileName()).replaceFirst("\\.[^.]*$", "");
    }

    private static String extensionOf(Path file) {
        return Objects.toString(file.getFileName())
                .substring(stemOf(file).length())
                .toLowerCase(Locale.ROOT);
    }
}
