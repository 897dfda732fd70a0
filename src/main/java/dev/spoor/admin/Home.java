package dev.spoor.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spoor.change.SpoorException;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.UUID;

/** The files that Spoor keeps in a home, all in {@code state/}. */
public record Home(Path folder) {
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rwx------");

    public Path events() {
        return state().resolve("events.jsonl");
    }

    /** Where the event log moves once it is full. */
    Path olderEvents() {
        return state().resolve("events.jsonl.1");
    }

    /** Only a route with no sink of Spoor's has one. */
    public Path bookmark(String subscription) {
        return state().resolve(URLEncoder.encode(subscription, UTF_8) + ".bookmark");
    }

    /** A sink's name may be a whole statement, so the file goes by a hash of it. */
    public Path bookmark(String subscription, String sink) {
        return bookmark(subscription + "." + UUID.nameUUIDFromBytes(sink.getBytes(UTF_8)));
    }

    /** Where such a sink notes the first copies that it has begun. */
    public Path firstCopies(String subscription, String sink) {
        return state().resolve(bookmark(subscription, sink).getFileName() + ".copies");
    }

    /** Unless its endpoint names a directory. */
    public Path trail(String name) {
        return state().resolve("trails").resolve(URLEncoder.encode(name, UTF_8).replaceFirst("^\\.", "%2E"));
    }

    /** The id under which a trail knows the subscription that reads it. */
    public Path readerId(String subscription) {
        return state().resolve(URLEncoder.encode(subscription, UTF_8) + ".reader");
    }

    /** Has a socket for each running subscription. */
    public Path control() {
        return state().resolve("control");
    }

    /** Makes that folder, and closes it to all but its owner even if it was there. */
    public void makeControl() throws IOException {
        makeState();
        Files.createDirectories(control());
        if (hasPermissions()) {
            Files.setPosixFilePermissions(control(), OWNER_ONLY);
        }
    }

    /** Makes the folder, for its owner alone: events name the keys of rows. */
    public void makeState() {
        try {
            if (hasPermissions()) {
                Files.createDirectories(state(), PosixFilePermissions.asFileAttribute(OWNER_ONLY));
            } else {
                Files.createDirectories(state());
            }
        } catch (IOException failure) {
            throw SpoorException.misconfigured("Cannot make the folder " + state() + " (" + failure
                    + "). Let this user write to the home, or name another home.");
        }
    }

    private boolean hasPermissions() {
        return folder.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    private Path state() {
        return folder.resolve("state");
    }
}
