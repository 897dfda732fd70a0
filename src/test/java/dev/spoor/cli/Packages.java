package dev.spoor.cli;

import java.nio.file.Path;

/** What the build has packed. */
final class Packages {
    static final Path LIBRARY = Path.of(System.getProperty("spoor.library"));
    static final String VERSION = LIBRARY.getFileName().toString().replaceAll("^spoor-|\\.jar$", "");

    private Packages() {}

    /** The file whose name is the library's, with this ending. */
    static Path named(String ending) {
        return LIBRARY.resolveSibling("spoor-" + VERSION + ending);
    }
}
