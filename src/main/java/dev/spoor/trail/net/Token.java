package dev.spoor.trail.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spoor.change.SpoorException;
import java.net.URLEncoder;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** The secret that a writer and its readers share. It has no text form but the header's. */
public final class Token {
    private final String authorization;

    public Token(String endpoint, @Nullable String secret) {
        if (secret == null || secret.isBlank()) {
            throw SpoorException.misconfigured(
                    endpoint + " needs the option token: a long random text, the same for the writer"
                            + " and its readers. 'openssl rand -hex 24' makes one.");
        }
        // A header holds only ASCII.
        this.authorization = "Bearer " + URLEncoder.encode(secret.strip(), UTF_8);
    }

    /** Takes a time that depends only on the length of what was sent. */
    public boolean admits(@Nullable String header) {
        return header != null && MessageDigest.isEqual(header.getBytes(UTF_8), authorization.getBytes(UTF_8));
    }

    String authorization() {
        return authorization;
    }
}
