package dev.spoor.trail.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.spoor.change.SpoorException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A lock among processes and threads, which ends with the process that holds it. */
public final class LockFile implements AutoCloseable {
    /** Closing any channel on a file drops the process's locks on it, so a file that is held here is not opened again. */
    private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private LockFile(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Makes the folder if need be. Fails as held, with that message, while another has the lock. */
    public static LockFile take(Path folder, String name, String whenHeld) {
        return Disk.in(folder, () -> {
            Disk.makeFolder(folder);
            Path file = folder.toRealPath().resolve(name);
            if (!HELD_HERE.add(file)) {
                throw SpoorException.held(whenHeld);
            }
            FileChannel channel = null;
            try {
                channel = FileChannel.open(file, CREATE, WRITE);
                if (channel.tryLock() == null) {
                    throw SpoorException.held(whenHeld);
                }
                return new LockFile(file, channel);
            } catch (IOException | RuntimeException failure) {
                release(file, channel);
                throw failure;
            }
        });
    }

    @Override
    public void close() {
        if (channel.isOpen()) {
            Disk.in(file.resolveSibling("."), () -> release(file, channel));
        }
    }

    private static boolean release(Path file, @Nullable FileChannel channel) throws IOException {
        try (channel) {
            return channel != null;
        } finally {
            HELD_HERE.remove(file);
        }
    }
}
