package dev.spoor.cli.home;

import dev.spoor.change.SpoorException;
import dev.spoor.filter.FilterNames;
import dev.spoor.text.TextFile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the filter lists and the {@code property=} lines of a flysync.ini. */
public final class FlysyncIni {
    private static final String DEFAULTS = "defaults";
    private static final Pattern SECTION = Pattern.compile("\\[\\s*([^]]*?)\\s*]\\s*([#;].*)?");
    private static final Pattern FILTER_LIST = Pattern.compile("(?:repl-)?svc-(\\w+)-filters?");
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_.-]+");

    /** Lines that were pasted from a web page may have run together. */
    private static final Pattern NEXT_PROPERTY = Pattern.compile("(?i)\\s+(?=property\\s*=)");

    private final TextFile file;
    private final Map<String, KfsFilters> sections = new LinkedHashMap<>();

    public FlysyncIni(TextFile file) {
        this.file = file;
        String section = DEFAULTS;
        List<String> lines =
                file.text().replaceAll("[\u00A0\u3000]", " ").lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).strip();
            Matcher heading = SECTION.matcher(line);
            if (heading.matches()) {
                section = heading.group(1).matches("(?i)defaults?(\\..*)?") ? DEFAULTS : heading.group(1);
                sections.computeIfAbsent(section, name -> new KfsFilters());
            } else if (!line.startsWith("#") && !line.startsWith(";")) {
                KfsFilters filters = sections.computeIfAbsent(section, name -> new KfsFilters());
                for (String setting : NEXT_PROPERTY.split(line.replaceFirst("\\s[#;].*", ""), -1)) {
                    read(setting, i + 1, filters);
                }
            }
        }
    }

    /** Those of the named services, over the defaults. No name is needed where only one service has filters. */
    public KfsFilters filtersOf(List<String> wanted) {
        List<String> services = new ArrayList<>(sections.keySet());
        services.remove(DEFAULTS);
        List<String> chosen = !wanted.isEmpty()
                ? wanted
                : services.stream()
                        .filter(name ->
                                !sections.getOrDefault(name, new KfsFilters()).isEmpty())
                        .toList();
        if ((wanted.isEmpty() && chosen.size() > 1) || !services.containsAll(chosen)) {
            throw SpoorException.misconfigured(file.name() + " has the services " + String.join(", ", services)
                    + ". Name one with --service, or a source's and its target's as --service A,B.");
        }
        KfsFilters own = new KfsFilters();
        chosen.forEach(name -> own.add(sections.getOrDefault(name, new KfsFilters())));
        own.fallBackOn(sections.getOrDefault(DEFAULTS, new KfsFilters()));
        if (!own.hasLists()) {
            throw SpoorException.misconfigured(file.name() + " switches no filter on: it has no line such as"
                    + " svc-remote-filters=NAME. Name the right file, or leave --kfs out.");
        }
        return own;
    }

    private void read(String setting, int line, KfsFilters filters) {
        String[] parts = setting.split("\\s*=\\s*", 2);
        String key = parts[0].toLowerCase(Locale.ROOT).replace('_', '-').replaceFirst("^--", "");
        Matcher list = FILTER_LIST.matcher(key);
        if (parts.length == 2 && key.equals("property")) {
            readProperty(unquoted(parts[1]), line, filters);
        } else if (key.startsWith("replicator.filter.")) {
            readProperty(setting, line, filters);
        } else if (parts.length == 2 && list.matches()) {
            readList(list.group(1), unquoted(parts[1]), line, filters);
        } else if (key.matches("(?s)property\\b.*|.*svc.*filter.*")) {
            // To pass over such a line would let data flow unfiltered.
            throw file.wrong(line, "Write this line as svc-remote-filters=NAME,NAME or as property=KEY=VALUE.");
        }
    }

    private void readList(String stage, String list, int line, KfsFilters filters) {
        int place = switch (stage) {
            case "extractor" -> 0;
            case "thl", "kufl" -> 1;
            case "remote" -> 2;
            case "applier" -> 3;
            default ->
                throw file.wrong(line, "There is no stage " + stage + ". Write extractor, kufl, remote or applier.");
        };
        List<String> names = FilterNames.split(list);
        if (!names.stream().allMatch(NAME.asMatchPredicate())) {
            throw file.wrong(line, "This is no list of filters. Put a comma between their names, and nothing else.");
        }
        filters.list(place, names);
    }

    private void readProperty(String assignment, int line, KfsFilters filters) {
        String[] parts = assignment.split("\\s*=\\s*", 2);
        if (parts.length < 2 || !NAME.matcher(parts[0]).matches()) {
            throw file.wrong(line, "Write this line as property=replicator.filter.NAME.OPTION=VALUE.");
        }
        filters.set(parts[0], unquoted(parts[1]));
    }

    /** Also without a semicolon at the end, which would else become part of a rule. */
    private static String unquoted(String value) {
        return value.replaceFirst("\\s*[;；]?\\s*$", "").replaceFirst("^([\"'])(.*)\\1$", "$2");
    }
}
