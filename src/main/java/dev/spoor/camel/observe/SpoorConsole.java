package dev.spoor.camel.observe;

import dev.spoor.admin.Status;
import dev.spoor.admin.StatusJson;
import dev.spoor.admin.StatusText;
import dev.spoor.camel.SpoorOperations;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.camel.spi.annotations.DevConsole;
import org.apache.camel.support.PatternHelper;
import org.apache.camel.support.console.AbstractDevConsole;
import org.apache.camel.util.json.JsonObject;
import org.apache.camel.util.json.Jsoner;

/** What {@code spoor status} tells, in Camel's developer console. The option {@code filter} is a pattern of names. */
@DevConsole(name = "spoor", displayName = "Spoor", description = "The state, lag and counts of each subscription")
public final class SpoorConsole extends AbstractDevConsole {
    public SpoorConsole() {
        super("camel", "spoor", "Spoor", "The state, lag and counts of each subscription");
    }

    @Override
    protected String doCallText(Map<String, Object> options) {
        return chosen(options).stream()
                .flatMap(status -> new StatusText(status, false).lines().stream())
                .collect(Collectors.joining("\n"));
    }

    @Override
    protected JsonObject doCallJson(Map<String, Object> options) {
        return Jsoner.deserialize(StatusJson.of(chosen(options)).toString(), new JsonObject());
    }

    private List<Status> chosen(Map<String, Object> options) {
        String filter = Objects.toString(options.get("filter"), "*");
        return new SpoorOperations(getCamelContext())
                .status().stream()
                        .filter(status -> PatternHelper.matchPattern(status.name(), filter))
                        .toList();
    }
}
