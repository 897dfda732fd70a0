package dev.spoor.disk;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** The folders of Spoor's own files, on whatever file system they are. */
public final class Folders {
    private Folders() {}

    /** Makes the names in it durable. Windows cannot open a folder, and needs no such flush. */
    public static void sync(Path folder) throws IOException {
        if (isPosix(folder)) {
            try (FileChannel channel = FileChannel.open(folder)) {
                channel.force(true);
            }
        }
    }

    public static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
