package dev.spoor.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import com.mysql.cj.jdbc.MysqlDataSource;
import dev.spoor.camel.SpoorOperations;
import dev.spoor.testing.Database;
import dev.spoor.testing.Engine;
import dev.spoor.testing.Jvm;
import dev.spoor.testing.Ports;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Replication;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a host application may leave out, and what it keeps as its own. */
class HostTest {
    /** The jars that a host does not get with Spoor's. */
    private static final String OPTIONAL =
            ".*(mariadb|binlog|zstd|rhino|kafka|vertx|platform-http|micrometer|picocli|camel-(main|sql|jdbc|yaml-dsl)).*";

    @AutoClose
    final Database source = Postgres.source().createDatabase();

    @AutoClose
    final Database target = Postgres.target().createDatabase();

    @TempDir
    Path home;

    @BeforeEach
    void aTable() {
        source.sql("create table t(id int primary key); insert into t values (1)");
    }

    @Test
    void eachMissingDependencyIsNamed() {
        String from = Replication.from(source) + " ";
        Map<String, String> needs = Map.of(
                from + "cdc-kafka:shop?brokers=127.0.0.1:" + target.server().port(),
                "org.apache.camel:camel-kafka",
                from + "cdc-filter:uselessdata?rule=0000 " + Replication.to(target),
                "org.mozilla:rhino",
                from + "cdc-trail:shop?token=long-enough-for-a-token&serve=127.0.0.1:" + Ports.free(),
                "org.apache.camel:camel-platform-http-vertx",
                from + Replication.to(Engine.MARIADB.target().maintenance()),
                "org.mariadb.jdbc:mariadb-java-client",
                Replication.from(Engine.MARIADB.source().maintenance()) + " log:none",
                "io.debezium:mysql-binlog-connector-java",
                from + Replication.to(target),
                "caught up");

        assertOutcomes(OPTIONAL, needs);
    }

    @Test
    void aDataSourceOfConnectorJNeedsNoOtherDriver() {
        try (Database mysql = Engine.MYSQL.target().createDatabase()) {
            String lender = "#class:%s('%s')".formatted(Lender.class.getName(), mysql.url());

            assertOutcomes(
                    OPTIONAL, Map.of(Replication.from(source) + " cdc-jdbc:t?dataSource=" + lender, "caught up"));
            assertThat(source.differencesFrom(mysql)).isEmpty();
        }
    }

    /** Takes its URL as it is made, so that a URI can name it. */
    public static final class Lender extends MysqlDataSource {
        public Lender(String url) {
            setUrl(url);
        }
    }

    @Test
    void aSourcesMissingDriverIsNamed() {
        assertOutcomes(
                "(postgresql|mariadb)-.*",
                Map.of(
                        Replication.from(source) + " log:none",
                        "org.postgresql:postgresql",
                        "cdc-dstime:shop?url=" + source.url() + " log:none",
                        "org.postgresql:postgresql",
                        Replication.from(Engine.MARIADB.source().maintenance()) + " log:none",
                        "org.mariadb.jdbc:mariadb-java-client"));
    }

    @Test
    void theHostsErrorHandlerIsLeftAloneAndHidesNoFailureOfSpoors() {
        List<Throwable> dead = new CopyOnWriteArrayList<>();
        target.sql("create table t(id int primary key); insert into t values (2)");
        RuntimeException own = new IllegalStateException("the host's own");
        try (Replication run = Replication.of(route -> {
            route.errorHandler(route.deadLetterChannel("direct:dead"));
            route.from("direct:dead")
                    .process(exchange -> dead.add(exchange.getProperty(Exchange.EXCEPTION_CAUGHT, Throwable.class)));
            route.from("direct:own").throwException(own);
            route.from(Replication.from(source)).to(Replication.to(target));
        })) {
            assertThat(run.start().awaitStop()).contains("existingRows");
            dead.clear();

            run.context().createProducerTemplate().sendBody("direct:own", "a message");

            assertThat(dead).containsExactly(own);
            assertThat(run.context().getRoutes()).hasSize(3);
            assertThat(run.context().getRegistry().lookupByName(SpoorOperations.BEAN))
                    .isInstanceOf(SpoorOperations.class);
        }
    }

    private void assertOutcomes(String jarsLeftOut, Map<String, String> outcomes) {
        List<String> routes = List.copyOf(outcomes.keySet());
        Process host = Jvm.start(
                jar -> !jar.matches(jarsLeftOut),
                BareHost.class.getName(),
                Stream.concat(Stream.of(home.toString()), routes.stream()).toArray(String[]::new));

        assertThat(host.inputReader().lines())
                .zipSatisfy(routes, (line, route) -> assertThat(line).contains(outcomes.get(route)));
    }
}
