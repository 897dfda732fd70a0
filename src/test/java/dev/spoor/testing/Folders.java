package dev.spoor.testing;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.camel.util.FileUtil;

public final class Folders {
    private Folders() {}

    /** Makes a folder a copy of another, whatever it held. */
    public static void replace(Path old, Path original) {
        FileUtil.removeDir(old.toFile());
        Unchecked.run(() -> {
            try (Stream<Path> files = Files.walk(original)) {
                for (Path file : files.toList()) {
                    Files.copy(file, old.resolve(original.relativize(file)), COPY_ATTRIBUTES);
                }
            }
        });
    }
}
