package dev.spoor.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;

/** A key store with a self-signed certificate for 127.0.0.1, made by the JDK's keytool. */
public final class Certificate {
    public static final String PASSWORD = "store-secret";

    private Certificate() {}

    public static Path forLoopback(Path folder) {
        Path store = folder.resolve("trail.p12");
        ProcessBuilder keytool = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=trail",
                "-ext",
                "san=ip:127.0.0.1",
                "-storepass",
                PASSWORD,
                "-keystore",
                store.toString());
        assertThat(Unchecked.get(() -> keytool.start().waitFor())).isZero();
        return store;
    }
}
