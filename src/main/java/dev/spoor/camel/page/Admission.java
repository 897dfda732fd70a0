package dev.spoor.camel.page;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How much a request may see. */
enum Admission {
    NOTHING,
    /** Metrics, and health without messages: nothing that came from a row. */
    FIGURES,
    /** The page too, but no text of an error or an event. Those may quote rows, as the files of {@code state/} do. */
    OUTLINE,
    ALL;

    /** No other site can have such a name. */
    private static final Pattern ADDRESS = Pattern.compile("localhost|\\d{1,3}(\\.\\d{1,3}){3}|\\[[\\da-f:.]+]");

    /** A site can point its own name at this machine, and its scripts would then read the page from a browser here. */
    static Admission of(
            PageOptions options, SocketTable sockets, int port, InetSocketAddress peer, @Nullable String hostHeader)
            throws IOException {
        String name =
                hostHeader == null ? "" : hostHeader.toLowerCase(Locale.ROOT).replaceFirst(":\\d+$", "");
        if (!ADDRESS.matcher(name).matches() && !options.names().contains(name)) {
            return NOTHING;
        }
        if (options.everyone()) {
            return ALL;
        }
        if (!peer.getAddress().isLoopbackAddress()) {
            return FIGURES;
        }
        return sockets.hasOneUserBetween(port, peer.getPort()) ? ALL : OUTLINE;
    }
}
