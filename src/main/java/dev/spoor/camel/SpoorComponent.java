package dev.spoor.camel;

import dev.spoor.change.SpoorException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.PropertyConfigurerGetter;
import org.apache.camel.support.HealthCheckComponent;
import org.apache.camel.util.StringHelper;
import org.jspecify.annotations.Nullable;

/** What Spoor's components share: secrets that arrive intact and stay out of the endpoint's URI, and clear errors. */
public abstract class SpoorComponent extends HealthCheckComponent {
    private static final Set<String> SECRETS = Set.of("url", "username", "password");
    private static final String BY_PROPERTY = "#property:";

    /** The width of the name columns in a target's bookmark table. */
    private static final int LONGEST_NAME = 200;

    @Metadata(label = "security", secret = true)
    private @Nullable String username;

    @Metadata(label = "security", secret = true)
    private @Nullable String password;

    protected abstract SpoorEndpoint newEndpoint(String uri);

    @Override
    public boolean useRawUri() {
        return true;
    }

    @Override
    public Endpoint createEndpoint(String uri, @Nullable Map<String, Object> properties) throws Exception {
        build();
        EndpointUri parsed = EndpointUri.parse(uri, this::isOption, SECRETS::contains);
        String base = parsed.scheme() + "://" + parsed.name();
        if (parsed.name().isEmpty() || parsed.name().length() > LONGEST_NAME) {
            throw SpoorException.misconfigured(parsed.scheme() + " needs a name of 1 to " + LONGEST_NAME
                    + " characters. Write " + parsed.scheme() + ":NAME.");
        }
        Map<String, Object> options = new LinkedHashMap<>(parsed.options());
        if (properties != null) {
            options.putAll(properties);
        }
        return createEndpoint(base, parsed.name(), options);
    }

    @Override
    protected Endpoint createEndpoint(String uri, String name, Map<String, Object> options) throws Exception {
        SpoorEndpoint endpoint = newEndpoint(uri);
        endpoint.setName(name);
        endpoint.setUsername(username);
        endpoint.setPassword(password);
        endpoint.setBridgeErrorHandler(isBridgeErrorHandler());
        endpoint.setLazyStartProducer(isLazyStartProducer());
        for (Map.Entry<String, Object> option : options.entrySet()) {
            set(endpoint, option.getKey(), option.getValue());
        }
        return endpoint;
    }

    @Override
    protected void doInit() throws Exception {
        super.doInit();
        if (getCamelContext().getRegistry().lookupByName(SpoorOperations.BEAN) == null) {
            getCamelContext().getRegistry().bind(SpoorOperations.BEAN, new SpoorOperations(getCamelContext()));
        }
    }

    private void set(SpoorEndpoint endpoint, String option, Object value) throws Exception {
        if (!isOption(option)) {
            throw SpoorException.misconfigured(
                    endpoint + " has no option " + option + ". Its main options are " + endpoint.mainOptions() + ".");
        }
        if (SECRETS.contains(option) && value instanceof String text && !text.startsWith(BY_PROPERTY)) {
            // Camel's binding would take a password that starts with # for a bean, and one with {{ for a property.
            getEndpointPropertyConfigurer().configure(getCamelContext(), endpoint, option, text, true);
        } else {
            setProperties(endpoint, new HashMap<>(Map.of(option, value)));
        }
    }

    private boolean isOption(String name) {
        return ((PropertyConfigurerGetter) getEndpointPropertyConfigurer())
                        .getOptionType(StringHelper.dashToCamelCase(name), true)
                != null;
    }

    public @Nullable String getUsername() {
        return username;
    }

    /** The user name for all endpoints that name none. */
    public void setUsername(@Nullable String username) {
        this.username = username;
    }

    public @Nullable String getPassword() {
        return password;
    }

    /** The password for all endpoints that name none. */
    public void setPassword(@Nullable String password) {
        this.password = password;
    }
}
