package dev.spoor.cli.home;

import dev.spoor.change.SpoorException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * Notices files that have come, changed or gone. It compares listings: Camel's own watcher reports each write of a save
 * that is still under way, and misses new folders and links that are turned elsewhere.
 */
final class Edits {
    private static final String MISSING = "";

    private final Supplier<Collection<Path>> listing;
    private final Set<Path> alsoWatched = new HashSet<>();
    private Map<Path, String> inForce;
    private Map<Path, String> judged;
    private Map<Path, String> lastSeen;

    Edits(Supplier<Collection<Path>> listing) {
        this.listing = listing;
        inForce = look();
        judged = new HashMap<>(inForce);
        lastSeen = new HashMap<>(inForce);
    }

    /** Adds files that the listing may lack, as they are now. */
    void watch(Collection<Path> files) {
        for (Path file : files) {
            String stamp = stampOf(file);
            if (alsoWatched.add(file) && !judged.containsKey(file) && !stamp.equals(MISSING)) {
                inForce.putIfAbsent(file, stamp);
                judged.put(file, stamp);
            }
        }
    }

    /** Whether there is a new state of the files, which has lasted since the call before. True once for each. */
    boolean haveSettled() {
        Map<Path, String> now = lookAgain();
        boolean settled = now.equals(lastSeen) && !now.equals(judged);
        lastSeen = now;
        if (settled) {
            judged = new HashMap<>(now);
        }
        return settled;
    }

    boolean areStill() {
        return lookAgain().equals(judged);
    }

    /** The files in which the settled state differs from the one in force. */
    Set<Path> changed() {
        Set<Path> files = new TreeSet<>(judged.keySet());
        files.addAll(inForce.keySet());
        files.removeIf(file -> Objects.equals(judged.get(file), inForce.get(file)));
        return files;
    }

    void putInForce() {
        inForce = new HashMap<>(judged);
    }

    private Map<Path, String> lookAgain() {
        try {
            return look();
        } catch (SpoorException | UncheckedIOException removedWhileListed) {
            return judged;
        }
    }

    private Map<Path, String> look() {
        Map<Path, String> stamps = new HashMap<>();
        listing.get().forEach(file -> stamps.put(file, stampOf(file)));
        alsoWatched.forEach(file -> stamps.put(file, stampOf(file)));
        stamps.values().removeIf(MISSING::equals);
        return stamps;
    }

    private static String stampOf(Path file) {
        try {
            BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
            return facts.size() + " " + facts.lastModifiedTime() + " " + facts.fileKey();
        } catch (IOException gone) {
            return MISSING;
        }
    }
}
