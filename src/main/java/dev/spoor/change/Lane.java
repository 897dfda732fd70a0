package dev.spoor.change;

/**
 * A part of a subscription that runs by itself, with bookmarks of its own. Most subscriptions have only the first.
 *
 * @param number counts from 0
 */
public record Lane(String subscription, int number) {
    /** The subscription that a lane of this name belongs to. */
    public static String subscriptionOf(String name) {
        return name.replaceFirst("#\\d+$", "");
    }

    /** Whether a lane of this name is its subscription's first, or its only one. */
    public static boolean isFirst(String name) {
        return subscriptionOf(name).equals(name);
    }

    /** What sinks know it by. */
    public String name() {
        return number == 0 ? subscription : subscription + "#" + number;
    }
}
