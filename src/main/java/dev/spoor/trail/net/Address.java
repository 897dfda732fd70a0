package dev.spoor.trail.net;

import dev.spoor.change.SpoorException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a trail is served. */
public record Address(URI uri) {
    /** By its spelling alone: what a name resolves to may change. */
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[(::1|(0:){7}1)]");

    private static final int HIGHEST_PORT = 65_535;

    /** From the writer's HOST:PORT. */
    public static Address toServe(String endpoint, String serve, boolean tls) {
        URI uri = parse((tls ? "https://" : "http://") + serve.strip());
        if (uri == null || uri.getPort() < 0 || !uri.getRawPath().isEmpty()) {
            throw SpoorException.misconfigured(
                    endpoint + ": the option serve must be HOST:PORT, such as 127.0.0.1:7410 or 0.0.0.0:7410.");
        }
        return new Address(uri);
    }

    /** From the reader's URL. It may have a path, for a proxy in between. */
    public static Address toRead(String endpoint, String url) {
        URI uri = parse(url.strip().replaceFirst("/+$", ""));
        if (uri == null) {
            throw SpoorException.misconfigured(
                    endpoint + ": the option url must be http://HOST:PORT or https://HOST:PORT."
                            + " The token goes in the option token.");
        }
        return new Address(uri);
    }

    public boolean isEncrypted() {
        return uri.getScheme().equalsIgnoreCase("https");
    }

    public void requireTlsBeyondLoopback(String endpoint, String howToEncrypt) {
        if (!isEncrypted() && !LOOPBACK.matcher(uri.getHost()).matches()) {
            throw SpoorException.misconfigured(endpoint + ": " + uri.getRawAuthority()
                    + " is beyond loopback, so the token and the rows" + " would cross the network in the clear. "
                    + howToEncrypt + "; or set requireTls=false if the network is safe.");
        }
    }

    @Override
    public String toString() {
        return uri.toString();
    }

    /** No message quotes what fails here, since it may hold a secret. */
    private static @Nullable URI parse(String text) {
        try {
            URI uri = new URI(text);
            boolean plain = uri.getHost() != null
                    && uri.getRawUserInfo() == null
                    && uri.getRawQuery() == null
                    && uri.getRawFragment() == null;
            return plain && text.matches("(?i)https?://.*") && uri.getPort() != 0 && uri.getPort() <= HIGHEST_PORT
                    ? uri
                    : null;
        } catch (URISyntaxException wrong) {
            return null;
        }
    }
}
