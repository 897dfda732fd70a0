package dev.spoor.camel;

import static java.util.Objects.requireNonNull;

import dev.spoor.change.SpoorException;
import dev.spoor.jdbc.Database;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.apache.camel.util.StringHelper;
import org.jspecify.annotations.Nullable;

/** An endpoint on a database. */
public abstract class SpoorEndpoint extends BareUriEndpoint {
    @UriPath
    @Metadata(required = true)
    private String name = "";

    @UriParam(secret = true)
    private @Nullable String url;

    @UriParam(label = "security", secret = true)
    private @Nullable String username;

    @UriParam(label = "security", secret = true)
    private @Nullable String password;

    protected SpoorEndpoint(String uri, SpoorComponent component) {
        super(uri, component);
    }

    /** For the message about an option that does not exist. */
    protected abstract String mainOptions();

    SpoorComponent spoorComponent() {
        return (SpoorComponent) getComponent();
    }

    protected Database databaseAt(String place) {
        if (url == null || url.isBlank()) {
            throw SpoorException.misconfigured(
                    this + " needs the option url: jdbc:postgresql://HOST:PORT/DATABASE?user=NAME.");
        }
        return new Database(place, url, username, password);
    }

    /** The choice that an option's value names. Letter case does not matter. */
    protected String choice(String option, String value, String... choices) {
        return Arrays.stream(choices)
                .filter(value.strip()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> SpoorException.misconfigured(this + ": " + option + "=" + value
                        + " is not possible. Write " + String.join(" or ", choices) + "."));
    }

    /** Likewise among an enum's constants, which users write in camel case. */
    protected <E extends Enum<E>> E choice(String option, String value, Class<E> type) {
        Map<String, E> constants = new LinkedHashMap<>();
        for (E constant : type.getEnumConstants()) {
            constants.put(
                    StringHelper.dashToCamelCase(
                            constant.name().toLowerCase(Locale.ROOT).replace('_', '-')),
                    constant);
        }
        return requireNonNull(
                constants.get(choice(option, value, constants.keySet().toArray(String[]::new))));
    }

    public String getName() {
        return name;
    }

    /** For a source, the subscription's name. For a sink, the name under which it keeps its bookmark. */
    public void setName(String name) {
        this.name = name;
    }

    public @Nullable String getUrl() {
        return url;
    }

    /** The database's JDBC URL, with any parameters of its driver. */
    public void setUrl(@Nullable String url) {
        this.url = url;
    }

    public @Nullable String getUsername() {
        return username;
    }

    /** The user name, unless the URL has one. */
    public void setUsername(@Nullable String username) {
        this.username = username;
    }

    public @Nullable String getPassword() {
        return password;
    }

    /** The password, unless the URL has one. */
    public void setPassword(@Nullable String password) {
        this.password = password;
    }
}
