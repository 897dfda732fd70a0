package dev.spoor.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spoor.change.SpoorException;
import dev.spoor.disk.Folders;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.UUID;

/** The files that Spoor keeps in a home, all in {@code state/}. */
public record Home(Path folder) {
    static final String DRAFT = ".draft";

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

    /** Is there while the subscription is paused. */
    Path pause(String subscription) {
        return state().resolve(URLEncoder.encode(subscription, UTF_8) + ".paused");
    }

    /** Has the transactions that are to be skipped, and the changes of those that were. */
    Path skips() {
        return state().resolve("skipped");
    }

    /** How the subscription stood when it last ran. */
    Path status(String subscription) {
        return state().resolve(URLEncoder.encode(subscription, UTF_8) + ".status");
    }

    /**
     * Writes a file of {@code state/} whole or not at all, for its owner alone.
     *
     * @param durably whether it is to outlast a loss of power
     */
    void replace(Path file, String text, boolean durably) {
        try {
            Path draft = draftOf(file);
            try {
                Files.writeString(draft, text);
                publish(draft, file, durably);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException failure) {
            throw unusable(file, failure);
        }
    }

    /** A new empty file beside that one, for its owner alone. */
    Path draftOf(Path file) throws IOException {
        makeState();
        return Files.createTempFile(
                Files.createDirectories(file.toAbsolutePath().getParent()), "." + file.getFileName(), DRAFT);
    }

    void publish(Path draft, Path file, boolean durably) throws IOException {
        if (durably) {
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                channel.force(true);
            }
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        if (durably) {
            Folders.sync(file.resolveSibling("."));
        }
    }

    /** Returns whether it was there. */
    boolean delete(Path file) {
        try {
            return Files.deleteIfExists(file);
        } catch (IOException failure) {
            throw unusable(file, failure);
        }
    }

    static SpoorException unusable(Path file, IOException failure) {
        return SpoorException.misconfigured("Cannot use " + file + " (" + failure
                + "). Run this as the user who runs Spoor, and check the disk's space.");
    }

    /** Has a socket for each running subscription. */
    public Path control() {
        return state().resolve("control");
    }

    /** Makes that folder, and closes it to all but its owner even if it was there. */
    public void makeControl() throws IOException {
        makeState();
        Files.createDirectories(control());
        if (Folders.isPosix(folder)) {
            Files.setPosixFilePermissions(control(), OWNER_ONLY);
        }
    }

    /** Makes the folder, for its owner alone: events name the keys of rows. */
    public void makeState() {
        try {
            if (Folders.isPosix(folder)) {
                Files.createDirectories(state(), PosixFilePermissions.asFileAttribute(OWNER_ONLY));
            } else {
                Files.createDirectories(state());
            }
        } catch (IOException failure) {
            throw SpoorException.misconfigured("Cannot make the folder " + state() + " (" + failure
                    + "). Let this user write to the home, or name another home.");
        }
    }

    private Path state() {
        return folder.resolve("state");
    }
}
