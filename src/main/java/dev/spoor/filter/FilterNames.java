package dev.spoor.filter;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Filters' names ignore letter case and a {@code Filter} suffix. */
public final class FilterNames {
    private FilterNames() {}

    /** The one spelling of a name: {@code datamark} for {@code dataMarkFilter}. */
    public static String canonical(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replaceFirst("(?<=.)filter$", "");
    }

    /** The name that a class goes by: {@code rename} for {@code com.example.RenameFilter}. */
    public static String ofClass(String className) {
        return canonical(className.substring(className.lastIndexOf('.') + 1));
    }

    public static boolean same(String one, String other) {
        return canonical(one).equals(canonical(other));
    }

    /** The entries of a comma list, without blank ones. */
    public static List<String> split(String list) {
        return Arrays.stream(list.split("[,，]"))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }
}
