package dev.spoor.cli.home;

import dev.spoor.change.SpoorException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.camel.main.MainConstants;
import org.apache.camel.main.MainHelper;
import org.apache.camel.util.OrderedProperties;

/**
 * Reads application.properties. Camel's own reader would split the path at a comma, take a byte order mark for part
 * of a key, and cut an escaped space off the end of a password.
 */
final class HomeProperties {
    private static final Pattern UNESCAPED_TRAILING_SPACE = Pattern.compile("(?m)(?<!\\\\)((?:\\\\\\\\)*)\\h+$");

    private HomeProperties() {}

    /** Those of application.properties, and over them those of the profile's file. */
    static Properties of(Home home) {
        Properties properties = new OrderedProperties();
        // "- to: URI" is as good a way to write a step as any.
        properties.setProperty("camel.main.yamlDslCompactNotationWarn", "false");
        load(home, home.properties(), properties);
        String profile = MainHelper.lookupPropertyFromSysOrEnv(MainConstants.PROFILE)
                .orElse(properties.getProperty(MainConstants.PROFILE));
        if (profile != null) {
            load(home, home.folder().resolve("application-" + profile + ".properties"), properties);
        }
        return properties;
    }

    /** The text after the equals sign that reads back as this value. */
    static String escape(String value) {
        return value.replace("\\", "\\\\")
                .replace("\n", "\\n")
                .replace("\r", "\\r")
                .replace("\t", "\\t")
                .replaceAll("^ | $", "\\\\u0020");
    }

    private static void load(Home home, Path file, Properties properties) {
        if (Files.notExists(file)) {
            return;
        }
        String text = UNESCAPED_TRAILING_SPACE.matcher(home.read(file)).replaceAll("$1");
        try {
            properties.load(new StringReader(text));
        } catch (IOException | IllegalArgumentException e) {
            throw SpoorException.misconfigured(home.nameOf(file)
                    + " has a \\u without four hexadecimal digits after it. Write a backslash twice, as \\\\.");
        }
    }
}
