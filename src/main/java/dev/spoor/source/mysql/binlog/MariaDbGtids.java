package dev.spoor.source.mysql.binlog;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * MariaDB's binlog state: the last GTID of each server in each domain, the latest at the end. Without gtid_strict_mode,
 * numbers grow only within one server's GTIDs, so a domain's last one alone would not do.
 */
record MariaDbGtids(List<Gtid> lasts) implements Gtids {
    private static final Pattern GTID = Pattern.compile("(\\d+-\\d+-)(\\d+)");

    static MariaDbGtids parse(String text) {
        MariaDbGtids state = new MariaDbGtids(List.of());
        for (String each : text.isEmpty() ? new String[0] : text.split(",", -1)) {
            Matcher parts = GTID.matcher(each);
            if (!parts.matches()) {
                throw new IllegalArgumentException(each + " is no GTID");
            }
            state = state.with(new Gtid(parts.group(1), Long.parseUnsignedLong(parts.group(2))));
        }
        return state;
    }

    @Override
    public boolean isEmpty() {
        return lasts.isEmpty();
    }

    @Override
    public boolean contains(Gtid gtid) {
        for (Gtid last : lasts) {
            if (last.origin().equals(gtid.origin())) {
                return Long.compareUnsigned(last.number(), gtid.number()) >= 0;
            }
        }
        return false;
    }

    @Override
    public boolean covers(Gtids others) {
        return others instanceof MariaDbGtids state
                && state.lastOfEachDomain().stream().allMatch(this::contains);
    }

    @Override
    public MariaDbGtids with(Gtid gtid) {
        List<Gtid> next = new ArrayList<>(lasts.size() + 1);
        for (Gtid last : lasts) {
            if (!last.origin().equals(gtid.origin())) {
                next.add(last);
            }
        }
        next.add(gtid);
        return new MariaDbGtids(next);
    }

    @Override
    public Gtids withAll(Gtids others) {
        MariaDbGtids all = this;
        for (Gtid gtid : ((MariaDbGtids) others).lasts) {
            all = all.contains(gtid) ? all : all.with(gtid);
        }
        return all;
    }

    /** As a replica names its position. */
    String position() {
        return textOf(lastOfEachDomain());
    }

    private List<Gtid> lastOfEachDomain() {
        Map<String, Gtid> byDomain = new TreeMap<>();
        lasts.forEach(last ->
                byDomain.put(last.origin().substring(0, last.origin().indexOf('-')), last));
        return List.copyOf(byDomain.values());
    }

    private static String textOf(List<Gtid> gtids) {
        return gtids.stream().map(Gtid::toString).collect(Collectors.joining(","));
    }

    @Override
    public String toString() {
        return textOf(lasts);
    }
}
