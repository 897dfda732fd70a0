/** The Kafka sink: a topic for each table, and the bookmark in the same Kafka transaction as the records. */
@NullMarked
package dev.spoor.sink.kafka;

import org.jspecify.annotations.NullMarked;
