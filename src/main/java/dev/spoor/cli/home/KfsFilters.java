package dev.spoor.cli.home;

import static java.util.stream.Collectors.joining;

import dev.spoor.filter.FilterNames;
import dev.spoor.filter.Nearest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The filters of a KFS service, as the steps and properties of a home. */
public final class KfsFilters {
    private static final String PREFIX = "replicator.filter.";

    /** These only add what Spoor's changes have already: column names, keys, and text as text. */
    private static final Set<String> NEEDLESS =
            Set.of("colnames", "pkey", "fixmysqlstrings", "enumtostring", "settostring");

    private final Map<Integer, List<String>> stages = new TreeMap<>();
    private final Map<String, String> properties = new LinkedHashMap<>();

    /** What the user has to see to, a sentence each. They name no value, since one may be a secret. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        List<String> listed = stages.values().stream().flatMap(List::stream).toList();
        listed.stream()
                .filter(KfsFilters::isNeedless)
                .forEach(name -> notes.add("The filter " + name + " is left out, since Spoor needs none like it."));
        for (String key : properties.keySet()) {
            String filter = key.replaceFirst("^replicator\\.filter\\.([^.]*).*", "$1");
            if (!key.startsWith(PREFIX)) {
                notes.add("The property " + key + " is left out, since it is no filter's.");
            } else if (listed.stream().noneMatch(name -> FilterNames.same(name, filter))) {
                notes.add("No filter list has " + filter + ", so " + key + " has no effect."
                        + Nearest.hint(filter, listed));
            } else if (key.matches("(?i).*(\\.script|file|filePrefix)")) {
                notes.add("Bring the file of " + key + " along, and check its path.");
            }
        }
        return notes;
    }

    /** A route's steps in YAML, one for each stage, with no indentation. */
    String steps() {
        return stages.values().stream()
                .map(names -> names.stream().filter(name -> !isNeedless(name)).collect(joining(",")))
                .filter(names -> !names.isEmpty())
                .map(names -> "- to:\n    uri: cdc-filter:" + names + "\n")
                .collect(joining());
    }

    /** Lines for application.properties. */
    String properties() {
        return properties.entrySet().stream()
                .filter(property -> property.getKey().startsWith(PREFIX))
                .map(property -> property.getKey() + "=" + HomeProperties.escape(property.getValue()) + "\n")
                .collect(joining());
    }

    /** A second list for one stage adds to the first, so that no filter is lost. */
    void list(int stage, List<String> names) {
        stages.merge(
                stage,
                names,
                (first, more) ->
                        Stream.concat(first.stream(), more.stream()).distinct().toList());
    }

    void set(String key, String value) {
        properties.put(key, value);
    }

    void add(KfsFilters other) {
        other.stages.forEach(this::list);
        properties.putAll(other.properties);
    }

    void fallBackOn(KfsFilters defaults) {
        defaults.stages.forEach(stages::putIfAbsent);
        defaults.properties.forEach(properties::putIfAbsent);
    }

    boolean hasLists() {
        return stages.values().stream().anyMatch(names -> !names.isEmpty());
    }

    boolean isEmpty() {
        return !hasLists() && properties().isEmpty();
    }

    private static boolean isNeedless(String name) {
        return NEEDLESS.contains(FilterNames.canonical(name));
    }
}
