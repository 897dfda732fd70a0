package dev.spoor.camel;

import dev.spoor.change.SpoorException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.PropertyConfigurerGetter;
import org.apache.camel.support.HealthCheckComponent;
import org.apache.camel.util.StringHelper;
import org.jspecify.annotations.Nullable;

/** What Spoor's components share: secrets that arrive intact and stay out of the endpoint's URI, and clear errors. */
public abstract class BareUriComponent extends HealthCheckComponent {
    private static final String BY_PROPERTY = "#property:";

    /** The bookmark's key has room for this much. */
    private static final int LONGEST_NAME = 200;

    private final Set<String> secrets;

    protected BareUriComponent(Set<String> secrets) {
        this.secrets = secrets;
    }

    @Override
    public boolean useRawUri() {
        return true;
    }

    @Override
    public Endpoint createEndpoint(String uri, @Nullable Map<String, Object> properties) throws Exception {
        build();
        EndpointUri parsed = EndpointUri.parse(uri, this::isOption, secrets::contains);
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

    protected void setAll(BareUriEndpoint endpoint, Map<String, Object> options, String mainOptions) throws Exception {
        for (Map.Entry<String, Object> option : options.entrySet()) {
            if (!isOption(option.getKey())) {
                throw SpoorException.misconfigured(
                        endpoint + " has no option " + option.getKey() + ". Its main options are " + mainOptions + ".");
            }
            set(endpoint, option.getKey(), option.getValue());
        }
    }

    private void set(BareUriEndpoint endpoint, String option, Object value) throws Exception {
        if (secrets.contains(option) && value instanceof String text && !text.startsWith(BY_PROPERTY)) {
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
}
