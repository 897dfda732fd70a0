package dev.spoor.verify;

import dev.spoor.change.Leeway;
import dev.spoor.filter.FilterSetup;
import dev.spoor.sink.Sink;
import java.util.List;
import java.util.function.Supplier;

/**
 * The way from a source to one of its sinks.
 *
 * @param sinks makes an instance, with its exits
 * @param leeway what the route's other steps may do to every table
 */
public record Way(String sink, Supplier<Sink> sinks, List<FilterSetup> filters, Leeway leeway) {}
