package dev.spoor.testing;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.camel.util.FileUtil;

/**
 * A throwaway PostgreSQL server on loopback. Most tests want only fresh databases on the two shared servers:
 *
 * <pre>
 * &#64;AutoClose final Database source = Postgres.source().createDatabase();
 * &#64;AutoClose final Database target = Postgres.target().createDatabase();
 * </pre>
 */
public final class Postgres implements AutoCloseable {
    private static final Map<String, Postgres> SHARED = new ConcurrentHashMap<>();

    private final PostgresBinaries binaries;
    private final Path folder;
    private final Path data;
    private final Path backup;
    private final int port;
    private final AtomicInteger databases = new AtomicInteger();

    private Postgres(PostgresBinaries binaries, Map<String, String> settings) throws Exception {
        this.binaries = binaries;
        folder = binaries.createFolder();
        data = folder.resolve("data");
        backup = folder.resolve("backup");
        port = freePort();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        binaries.run(folder, "initdb", "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "-N");
        configure(Map.of(
                "port", String.valueOf(port),
                "listen_addresses", "127.0.0.1",
                "unix_socket_directories", "",
                "timezone", "UTC",
                "wal_level", "logical"));
        configure(settings);
        start();
    }

    /** The source server that all tests of this JVM share. */
    public static Postgres source() {
        return SHARED.computeIfAbsent("source", side -> with(Map.of()));
    }

    /** The target server that all tests of this JVM share. */
    public static Postgres target() {
        return SHARED.computeIfAbsent("target", side -> with(Map.of()));
    }

    /** A private server. Without fsync it still survives its own crash, though not the machine's. */
    public static Postgres with(Map<String, String> settings) {
        Map<String, String> all =
                new LinkedHashMap<>(Map.of("fsync", "off", "max_replication_slots", "40", "max_wal_senders", "40"));
        all.putAll(settings);
        return of(PostgresBinaries.embedded(), all);
    }

    /** A private server with PostgreSQL's defaults, but for wal_level=logical and these settings. */
    public static Postgres of(PostgresBinaries binaries, Map<String, String> settings) {
        return Unchecked.get(() -> new Postgres(binaries, settings));
    }

    public Database createDatabase() {
        return createDatabase("");
    }

    /** The options are what follows the name in CREATE DATABASE. */
    public Database createDatabase(String options) {
        Database created = new Database(this, "db" + databases.incrementAndGet());
        maintenance().sql("create database " + created.name() + " " + options);
        return created;
    }

    /** The database postgres, for statements about the server as a whole. */
    public Database maintenance() {
        return new Database(this, "postgres");
    }

    public int port() {
        return port;
    }

    /** The process that all others of this server descend from. */
    public long pid() {
        return Long.parseLong(Unchecked.get(() -> Files.readAllLines(pidFile())).get(0));
    }

    public String log() {
        return Unchecked.get(() -> Files.readString(folder.resolve("log")));
    }

    /** Starts a server that was stopped or crashed, on the same port. */
    public void start() {
        binaries.run(folder, "pg_ctl", "-D", "data", "-l", "log", "-w", "start");
    }

    public void stop() {
        shutDown("fast");
    }

    /** Ends every process at once with no checkpoint, so the next start recovers from the log. */
    public void crash() {
        shutDown("immediate");
    }

    /** Stops the server, copies its data folder and starts it again. */
    public void backUp() {
        stop();
        Unchecked.run(() -> replace(backup, data));
        start();
    }

    /** Stops the server, puts the copy of {@link #backUp} back and starts it again. */
    public void restore() {
        crash();
        Unchecked.run(() -> replace(data, backup));
        start();
    }

    @Override
    public synchronized void close() {
        if (Files.exists(pidFile())) {
            crash();
        }
        FileUtil.removeDir(folder.toFile());
    }

    private void shutDown(String mode) {
        binaries.run(folder, "pg_ctl", "-D", "data", "-m", mode, "-w", "stop");
    }

    private Path pidFile() {
        return data.resolve("postmaster.pid");
    }

    private void configure(Map<String, String> settings) throws IOException {
        Files.write(
                data.resolve("postgresql.conf"),
                settings.entrySet().stream()
                        .map(setting -> setting.getKey() + " = '" + setting.getValue() + "'")
                        .toList(),
                APPEND);
    }

    private static void replace(Path old, Path original) throws IOException {
        FileUtil.removeDir(old.toFile());
        try (Stream<Path> files = Files.walk(original)) {
            for (Path file : files.toList()) {
                Files.copy(file, old.resolve(original.relativize(file)), COPY_ATTRIBUTES);
            }
        }
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
