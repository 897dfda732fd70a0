package dev.spoor.camel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.admin.Status.State;
import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Replication;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.TransportConnector;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** cdc-each into an ActiveMQ queue. */
class EachJmsTest {
    @AutoClose
    final Database source = Postgres.source().createDatabase();

    @AutoClose("stop")
    final BrokerService broker = new BrokerService();

    private TransportConnector connector;
    private String address;

    @AutoClose
    Replication replication;

    @BeforeEach
    void startBroker() throws Exception {
        broker.setPersistent(false);
        broker.setUseJmx(false);
        broker.setUseShutdownHook(false);
        connector = broker.addConnector("tcp://127.0.0.1:0");
        broker.start();
        address = "tcp://127.0.0.1:" + connector.getServer().getSocketAddress().getPort();
    }

    @Test
    void aRowIsAMapMessageThatSaysWhatHappened() throws JMSException {
        source.sql("create table t(id int primary key, v text); insert into t values (1, '北京')");
        sendTo("jms:queue:changes").mustCatchUp();

        MapMessage message = (MapMessage) receive();
        assertThat(message.getInt("id")).isEqualTo(1);
        assertThat(message.getString("v")).isEqualTo("北京");
        assertThat(message.getStringProperty("cdcOperation")).isEqualTo("insert");
        assertThat(message.getStringProperty("cdcTable")).isEqualTo("public.t");
        assertThat(message.getStringProperty("cdcId")).isNotEmpty();
    }

    @Test
    void aValueThatJmsCannotCarryStopsAndNamesTheFix() {
        source.sql("create table t(id int primary key, day date); insert into t values (1, '2024-03-01')");

        assertThat(sendTo("jms:queue:changes").mustStop()).contains("(id)=(1)", "cdcBody=json");
    }

    @Test
    void aLostBrokerLosesNothing() throws Exception {
        source.sql("create table t(id int primary key, price numeric)");
        sendTo("jms:queue:changes?cdcBody=json&deliveryPersistent=true").start().await(State.STREAMING);

        connector.stop();
        source.sql("insert into t values (1, 1.50)");
        replication.await(State.RETRYING);
        broker.startTransportConnector(broker.addConnector(address));

        assertThat(((TextMessage) receive()).getText())
                .isEqualTo(
                        "{\"operation\":\"insert\",\"schema\":\"public\",\"table\":\"t\",\"after\":{\"id\":1,\"price\":1.50}}");
    }

    private Replication sendTo(String uri) {
        replication = Replication.of(
                        route -> route.from(Replication.from(source)).to("cdc-each:" + uri))
                .bean("connections", connections());
        return replication;
    }

    private ConnectionFactory connections() {
        return new ActiveMQConnectionFactory(address);
    }

    private Message receive() throws JMSException {
        try (Connection connection = connections().createConnection()) {
            connection.start();
            Session session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
            return session.createConsumer(session.createQueue("changes")).receive(60_000);
        }
    }
}
