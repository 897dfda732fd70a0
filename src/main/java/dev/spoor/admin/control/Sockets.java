package dev.spoor.admin.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spoor.admin.Home;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A subscription's sockets in a home. Each instance has one of its own, since a standby may share the home. */
record Sockets(Home home, String subscription) {
    /** Systems differ in the longest path that a socket can have, and all allow this one. */
    private static final int LONGEST_PATH = 100;

    private interface Opening<T> {
        T at(UnixDomainSocketAddress address) throws IOException;
    }

    Path fresh() {
        return home.control()
                .resolve(prefix() + "%08x".formatted(ThreadLocalRandom.current().nextInt()));
    }

    List<Path> all() throws IOException {
        try (Stream<Path> files = Files.list(home.control())) {
            return files.filter(file -> file.getFileName().toString().startsWith(prefix()))
                    .toList();
        } catch (NoSuchFileException neverRun) {
            return List.of();
        }
    }

    static ServerSocketChannel listen(Path socket) throws IOException {
        ServerSocketChannel channel = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        try {
            return open(socket, channel::bind);
        } catch (IOException failure) {
            channel.close();
            throw failure;
        }
    }

    /** Null if its instance has ended. */
    static @Nullable SocketChannel connect(Path socket) throws IOException {
        try {
            return open(socket, SocketChannel::open);
        } catch (SocketException failure) {
            if (failure instanceof ConnectException || Files.notExists(socket)) {
                return null;
            }
            throw failure;
        }
    }

    /** A path that is too long is reached through a link, which lasts only for the call. */
    private static <T> T open(Path socket, Opening<T> opening) throws IOException {
        if (socket.toString().getBytes(UTF_8).length <= LONGEST_PATH) {
            return opening.at(UnixDomainSocketAddress.of(socket));
        }
        Path folder = Files.createTempDirectory("s");
        Path link = folder.resolve("l");
        try {
            Files.createSymbolicLink(link, socket.toAbsolutePath().resolveSibling("."));
            return opening.at(UnixDomainSocketAddress.of(link.resolve(socket.getFileName())));
        } finally {
            Files.deleteIfExists(link);
            Files.delete(folder);
        }
    }

    private String prefix() {
        return UUID.nameUUIDFromBytes(subscription.getBytes(UTF_8)).toString().substring(0, 14);
    }
}
