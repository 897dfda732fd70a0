package dev.spoor.source.mysql.binlog;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** A GTID set of MySQL. The ranges are in order, and no two touch. */
record MySqlGtids(List<Range> ranges) implements Gtids {
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern TAG = Pattern.compile("[a-z_]\\w{0,31}");
    private static final Pattern NUMBERS = Pattern.compile("\\d+(-\\d+)?");

    /** A UUID's own numbers come before those of its tags. */
    private static final Comparator<Range> ORDER =
            Comparator.comparing(Range::origin).thenComparingLong(Range::first);

    record Range(String origin, long first, long last) {}

    static MySqlGtids parse(String text) {
        List<Range> ranges = new ArrayList<>();
        for (String set :
                text.isEmpty() ? new String[0] : text.toLowerCase(Locale.ROOT).split(",", -1)) {
            String[] parts = set.split(":", -1);
            require(
                    UUID.matcher(parts[0]).matches()
                            && NUMBERS.matcher(parts[parts.length - 1]).matches(),
                    set);
            String origin = parts[0] + ":";
            for (int i = 1; i < parts.length; i++) {
                if (TAG.matcher(parts[i]).matches()) {
                    origin = parts[0] + ":" + parts[i] + ":";
                } else {
                    String[] ends = parts[i].split("-", 2);
                    Range range = new Range(origin, Long.parseLong(ends[0]), Long.parseLong(ends[ends.length - 1]));
                    require(range.first > 0 && range.first <= range.last, set);
                    ranges.add(range);
                }
            }
        }
        return merged(ranges);
    }

    @Override
    public boolean isEmpty() {
        return ranges.isEmpty();
    }

    @Override
    public boolean contains(Gtid gtid) {
        return contains(new Range(gtid.origin(), gtid.number(), gtid.number()));
    }

    @Override
    public boolean covers(Gtids others) {
        return others instanceof MySqlGtids set && set.ranges.stream().allMatch(this::contains);
    }

    @Override
    public Gtids with(Gtid gtid) {
        List<Range> all = new ArrayList<>(ranges);
        all.add(new Range(gtid.origin(), gtid.number(), gtid.number()));
        return merged(all);
    }

    @Override
    public Gtids withAll(Gtids others) {
        List<Range> all = new ArrayList<>(ranges);
        all.addAll(((MySqlGtids) others).ranges);
        return merged(all);
    }

    private boolean contains(Range part) {
        return ranges.stream()
                .anyMatch(range ->
                        range.first <= part.first && part.last <= range.last && range.origin.equals(part.origin));
    }

    private static MySqlGtids merged(List<Range> all) {
        all.sort(ORDER);
        List<Range> merged = new ArrayList<>(all.size());
        for (Range range : all) {
            Range before = merged.isEmpty() ? null : merged.get(merged.size() - 1);
            if (before != null && before.origin.equals(range.origin) && range.first - 1 <= before.last) {
                merged.set(
                        merged.size() - 1, new Range(before.origin, before.first, Math.max(before.last, range.last)));
            } else {
                merged.add(range);
            }
        }
        return new MySqlGtids(merged);
    }

    private static void require(boolean sound, String set) {
        if (!sound) {
            throw new IllegalArgumentException(set + " is no GTID set");
        }
    }

    @Override
    public String toString() {
        StringJoiner sets = new StringJoiner(",");
        for (int i = 0; i < ranges.size(); ) {
            String origin = ranges.get(i).origin;
            StringJoiner set = new StringJoiner(":", origin, "");
            for (; i < ranges.size() && ranges.get(i).origin.equals(origin); i++) {
                Range range = ranges.get(i);
                set.add(range.first == range.last ? Long.toString(range.first) : range.first + "-" + range.last);
            }
            sets.add(set.toString());
        }
        return sets.toString();
    }
}
