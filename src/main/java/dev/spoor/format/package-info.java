/** Changes as JSON records: Debezium's, Canal's and Spoor's own. It needs neither Kafka nor Camel. */
@NullMarked
package dev.spoor.format;

import org.jspecify.annotations.NullMarked;
