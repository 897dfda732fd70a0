/** Kafka as a source: a lane for each partition number, shared out by a consumer group. */
@NullMarked
package dev.spoor.source.kafka;

import org.jspecify.annotations.NullMarked;
