package dev.spoor.cli.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spoor.change.SpoorException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Writes a home with one route, from one database to another. */
public final class NewHome {
    /** Leaves room for the prefix spoor_ and a suffix in a PostgreSQL name. */
    private static final int LONGEST_NAME = 40;

    private static final int STEP_INDENT = 8;

    private NewHome() {}

    /** Returns the files that it wrote. */
    public static List<Path> write(
            Home home, String sourceScheme, String sourceUrl, String targetUrl, KfsFilters filters) throws IOException {
        if (Files.exists(home.properties()) || !home.routeFiles().isEmpty()) {
            throw SpoorException.misconfigured(home.folder()
                    + " is a home already, and nothing was overwritten. Edit its files, or name another folder.");
        }
        String name = subscriptionName(home);
        Path route = home.routes().resolve(name + ".yaml");
        try {
            Files.createDirectories(home.routes());
            Files.createDirectories(home.processors().resolve("lib"));
            Files.createFile(
                    home.properties(),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        } catch (FileSystemException e) {
            throw SpoorException.misconfigured("Cannot create " + e.getFile() + ": "
                    + (e instanceof AccessDeniedException
                            ? "permission denied"
                            : Objects.requireNonNullElse(e.getReason(), "a file is in the way"))
                    + ". Name another folder.");
        }
        Files.writeString(
                home.properties(),
                template("properties")
                                .formatted(
                                        HomeProperties.escape(sourceUrl),
                                        HomeProperties.escape(targetUrl),
                                        sourceScheme)
                        + (filters.properties().isEmpty() ? "" : "\n" + filters.properties()));
        Files.writeString(
                route, template("route").formatted(name, filters.steps().indent(STEP_INDENT), sourceScheme));
        return List.of(home.properties(), route);
    }

    /** After the folder, so that two homes on one server get different slots. */
    private static String subscriptionName(Home home) {
        String name = String.valueOf(home.folder().getFileName())
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "_")
                .replaceAll("^_|_$", "");
        return name.isEmpty() ? "main" : name.substring(0, Math.min(name.length(), LONGEST_NAME));
    }

    private static String template(String name) throws IOException {
        try (InputStream text = NewHome.class.getResourceAsStream(name + ".template")) {
            return new String(text.readAllBytes(), UTF_8);
        }
    }
}
