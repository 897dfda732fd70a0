package dev.spoor.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.UUID;

/** Names an object on the source after its subscription. */
public final class OwnName {
    private static final int LONGEST_BEFORE_HASH = 54;

    private OwnName() {}

    /** A name that is long, or has more than lower-case letters and digits, gets a hash, so that two such stay apart. */
    public static String of(String prefix, String subscription) {
        String plain = subscription.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]", "_");
        String kept = plain.substring(0, Math.min(plain.length(), LONGEST_BEFORE_HASH - prefix.length()));
        String hash = UUID.nameUUIDFromBytes(subscription.getBytes(UTF_8)).toString();
        return prefix + (kept.equals(subscription) ? kept : kept + "_" + hash.substring(0, 8));
    }
}
