package dev.spoor.text;

import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The files that something was made from, so that it can be made anew when one of them changes. */
public final class FilesRead {
    /** Filters and exits read their files deep inside loaders that know nothing of routes. */
    private static final ThreadLocal<Set<Path>> NOTED = new ThreadLocal<>();

    private final Set<Path> files = ConcurrentHashMap.newKeySet();

    /** Tells whoever is waiting on this thread in {@link #during}. */
    public static void note(Path file) {
        Set<Path> noted = NOTED.get();
        if (noted != null) {
            noted.add(file.toAbsolutePath().normalize());
        }
    }

    /** Does the work, and keeps the files that it reads, also if it fails. Calls may be nested. */
    public <T> T during(Supplier<T> work) {
        Set<Path> outer = NOTED.get();
        NOTED.set(files);
        try {
            return work.get();
        } finally {
            NOTED.set(outer);
            files.forEach(FilesRead::note);
        }
    }

    public Set<Path> files() {
        return Set.copyOf(files);
    }
}
