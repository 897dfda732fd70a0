package dev.spoor.camel;

import dev.spoor.change.SpoorException;
import dev.spoor.jdbc.Database;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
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
