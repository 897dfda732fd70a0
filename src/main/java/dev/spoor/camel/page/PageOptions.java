package dev.spoor.camel.page;

import dev.spoor.change.SpoorException;
import dev.spoor.filter.Nearest;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * The properties under {@code spoor.page}.
 *
 * @param port null where none is named
 * @param names the host names by which it may be asked for, in lower case
 * @param everyone whether other machines and other users get all that the user who runs Spoor gets
 */
record PageOptions(boolean enabled, String host, @Nullable Integer port, List<String> names, boolean everyone) {
    static final String ENABLED = "spoor.page.enabled";
    static final String HOST = "spoor.page.host";
    static final String PORT = "spoor.page.port";
    static final String NAMES = "spoor.page.names";
    static final String PUBLIC = "spoor.page.public";

    private static final List<String> ALL = List.of(ENABLED, HOST, PORT, NAMES, PUBLIC);
    private static final int HIGHEST_PORT = 65_535;

    static PageOptions of(CamelContext context, boolean enabledByDefault) {
        for (String key : context.getPropertiesComponent()
                .loadProperties(name -> name.startsWith("spoor.page."))
                .stringPropertyNames()) {
            if (!ALL.contains(key)) {
                throw SpoorException.misconfigured("There is no property " + key + "." + Nearest.hint(key, ALL));
            }
        }
        String host = text(context, HOST).orElse("127.0.0.1");
        String names = host + "," + text(context, NAMES).orElse("");
        return new PageOptions(
                flag(context, ENABLED, enabledByDefault),
                host,
                text(context, PORT).map(PageOptions::portOf).orElse(null),
                List.of(StringUtils.split(names.toLowerCase(Locale.ROOT), ", ")),
                flag(context, PUBLIC, false));
    }

    private static Optional<String> text(CamelContext context, String key) {
        return context.getPropertiesComponent()
                .resolveProperty(key)
                .map(String::strip)
                .filter(value -> !value.isEmpty());
    }

    private static boolean flag(CamelContext context, String key, boolean byDefault) {
        String value = text(context, key).orElse(String.valueOf(byDefault));
        if (!value.matches("(?i)true|false")) {
            throw SpoorException.misconfigured(key + "=" + value + " is not possible. Write true or false.");
        }
        return Boolean.parseBoolean(value);
    }

    private static int portOf(String value) {
        int port = NumberUtils.toInt(value, -1);
        if (port < 0 || port > HIGHEST_PORT) {
            throw SpoorException.misconfigured(PORT + "=" + value + " is not possible. Write a number up to "
                    + HIGHEST_PORT + ", or 0 for any free port.");
        }
        return port;
    }
}
