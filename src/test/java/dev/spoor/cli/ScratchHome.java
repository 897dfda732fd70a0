package dev.spoor.cli;

import dev.spoor.testing.Database;
import dev.spoor.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.camel.util.FileUtil;

/** An empty folder that a test fills with a home's files. Its name has what trips up patterns, URIs and shells. */
final class ScratchHome implements AutoCloseable {
    private final Path folder = Unchecked.get(() -> Files.createTempDirectory("spoor, 100% [a] #home & "));

    /** The shipped route without its filter, and with its subscription and its properties renamed. */
    static String route(String subscription, String source, String target) {
        return Unchecked.get(() -> Files.readString(Path.of("routes", "shop.yaml")))
                .replaceFirst(" *- to:\\s+uri: cdc-filter.*\\s+parameters:\\s+rule.*\\R", "")
                .replace("shop", subscription)
                .replace("warehouse", subscription)
                .replace("{{source.url}}", source)
                .replace("{{target.url}}", target);
    }

    Path folder() {
        return folder;
    }

    ScratchHome with(String name, String text) {
        Path file = folder.resolve(name);
        Unchecked.run(() -> {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        });
        return this;
    }

    /** Adds a subscription with the source database's name, which no other test uses. */
    ScratchHome replicating(Database source, Database target) {
        return with("routes/" + source.name() + ".yaml", route(source.name(), source.url(), target.url()));
    }

    Call call(String command, String... more) {
        return Call.spoor(Stream.concat(Stream.of(command, "--home", folder), Stream.of(more))
                .toArray());
    }

    Call catchUp() {
        return call("run", "--until-caught-up");
    }

    List<String> files() {
        return Unchecked.get(() -> {
            try (Stream<Path> all = Files.walk(folder)) {
                return all.map(file -> folder.relativize(file).toString())
                        .sorted()
                        .toList();
            }
        });
    }

    @Override
    public void close() {
        FileUtil.removeDir(folder.toFile());
    }
}
