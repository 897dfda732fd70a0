package dev.spoor.cli.demo;

import dev.spoor.change.SpoorException;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.apache.camel.util.FileUtil;
import org.jspecify.annotations.Nullable;

/** An embedded PostgreSQL, and the temporary folder that holds all the demo writes. */
final class Stage implements AutoCloseable {
    private final Path folder = Files.createTempDirectory("spoor-demo-");
    private @Nullable EmbeddedPostgres server;
    private int port;

    Stage() throws IOException {}

    Path folder() {
        return folder;
    }

    ShopDatabase createDatabase(String name) throws SQLException {
        try (ShopDatabase maintenance = connect("postgres")) {
            maintenance.execute("create database " + name);
        }
        return connect(name);
    }

    private ShopDatabase connect(String database) throws SQLException {
        return new ShopDatabase("jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=postgres");
    }

    void startServer() {
        // The default is a folder that all users of the machine share, and programs are run from it.
        System.setProperty("ot.epg.working-dir", folder.resolve("programs").toString());
        try {
            server = EmbeddedPostgres.builder()
                    .setDataDirectory(folder.resolve("data"))
                    .setRegisterShutdownHook(false)
                    .setLocaleConfig("locale", "C")
                    .setServerConfig("wal_level", "logical")
                    .setServerConfig("synchronous_commit", "on")
                    .setServerConfig("listen_addresses", "127.0.0.1")
                    .setServerConfig("unix_socket_directories", "")
                    .start();
            port = server.getPort();
        } catch (IOException | RuntimeException e) {
            throw SpoorException.stopped("The embedded PostgreSQL did not start: " + e.getMessage()
                    + ". It runs from the temporary folder, and as root only where unshare -U is allowed."
                    + " Try as another user, or name another folder with JAVA_OPTS=-Djava.io.tmpdir=DIR.");
        }
    }

    @Override
    public void close() throws IOException {
        try {
            if (server != null) {
                server.close();
            }
        } finally {
            FileUtil.removeDir(folder.toFile());
        }
    }
}
