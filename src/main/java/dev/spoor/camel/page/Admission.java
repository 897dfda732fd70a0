package dev.spoor.camel.page;

import java.net.InetAddress;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How much a request may see. */
enum Admission {
    NOTHING,
    /** Metrics, and health without messages: nothing that came from a row. */
    FIGURES,
    ALL;

    /** No other site can have such a name. */
    private static final Pattern ADDRESS = Pattern.compile("localhost|\\d{1,3}(\\.\\d{1,3}){3}|\\[[\\da-f:.]+]");

    /** A site can point its own name at this machine, and its scripts would then read the page from a browser here. */
    static Admission of(PageOptions options, InetAddress peer, @Nullable String hostHeader) {
        String name =
                hostHeader == null ? "" : hostHeader.toLowerCase(Locale.ROOT).replaceFirst(":\\d+$", "");
        if (!ADDRESS.matcher(name).matches() && !options.names().contains(name)) {
            return NOTHING;
        }
        return peer.isLoopbackAddress() || options.everyone() ? ALL : FIGURES;
    }
}
