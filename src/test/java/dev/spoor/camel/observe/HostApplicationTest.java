package dev.spoor.camel.observe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.admin.Status.State;
import dev.spoor.testing.Await;
import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Replication;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.console.DevConsole;
import org.apache.camel.console.DevConsole.MediaType;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.util.json.JsonObject;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HostApplicationTest {
    final MeterRegistry registry = new SimpleMeterRegistry();

    @AutoClose
    final Database source = Postgres.source().createDatabase();

    @AutoClose
    final Database target = Postgres.target().createDatabase();

    @AutoClose
    final Replication replication = Replication.between(source, target).bean("meters", registry);

    @BeforeEach
    void start() {
        source.sql("create table items(id int primary key); insert into items values (1), (2)");
        replication.start().await(State.STREAMING);
    }

    @Test
    void itsRegistryGetsMetersThatComeAndGoWithTheRoute() throws Exception {
        CamelContext context = replication.context();
        System.gc();
        assertThat(count("copy")).isEqualTo(2);

        String route = context.getRoutes().get(0).getId();
        context.getRouteController().stopRoute(route);
        Await.until(
                "the state",
                () -> registry.get("spoor.state")
                                .tag("state", "stopped")
                                .gauge()
                                .value()
                        == 1);
        context.removeRoute(route);
        assertThat(registry.getMeters()).isEmpty();

        source.sql("insert into items values (3)");
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from(Replication.from(source))
                        .to(Replication.to(target).replaceFirst(target.name(), source.name())));
        Await.until("the new route's count", () -> count("insert") == 1);
    }

    @Test
    void camelFindsTheConsole() {
        DevConsole console =
                PluginHelper.getDevConsoleResolver(replication.context()).resolveDevConsole("spoor");
        ((SpoorConsole) console).setCamelContext(replication.context());

        assertThat((String) console.call(MediaType.TEXT)).contains(source.name(), "streaming");
        assertThat(((JsonObject) console.call(MediaType.JSON)).toJson()).contains("\"copied\":2");
        assertThat(((JsonObject) console.call(MediaType.JSON, Map.of("filter", "other*"))).toJson())
                .isEqualTo("{\"subscriptions\":[]}");
    }

    private double count(String operation) {
        return registry.get("spoor.changes")
                .tags("subscription", source.name(), "operation", operation)
                .functionCounter()
                .count();
    }
}
