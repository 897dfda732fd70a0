package dev.spoor.testing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class KafkaTest {
    @Test
    void aNewTopicIsEmpty() {
        String topic = Kafka.shared().prefix();
        Kafka.shared().createTopic(topic, 2);
        assertThat(Kafka.shared().read(topic)).isEmpty();
    }
}
