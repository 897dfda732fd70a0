/** What the Kafka source and the Kafka sink share: clients, failures and the names of topics. */
@NullMarked
package dev.spoor.kafka;

import org.jspecify.annotations.NullMarked;
