package dev.spoor.camel.observe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.spoor.admin.Status;
import dev.spoor.admin.StatusJson;
import dev.spoor.camel.SpoorOperations;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
        StringBuilder text = new StringBuilder();
        for (Status status : chosen(options)) {
            for (Map.Entry<String, JsonNode> field :
                    StatusJson.of(status).<ObjectNode>without("tables").properties()) {
                text.append(field.getKey())
                        .append(": ")
                        .append(field.getValue())
                        .append('\n');
            }
            text.append('\n');
        }
        return text.toString();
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
