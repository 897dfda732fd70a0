package dev.spoor.change;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the filters on a table's way have to tell the sinks, besides its name and shape.
 *
 * @param treatments a hash of each thing that was done to its rows and values; when these change, the table is copied again
 * @param seal stands for the secret keys that its values depend on; when that changes, the subscription stops
 * @param keepsRows whether the target may hold rows on purpose that the source no longer has, which a new copy would lose
 * @param rewrites applied in order to each statement that creates, alters or empties the table
 */
public record Handling(List<String> treatments, String seal, boolean keepsRows, List<Rewrite> rewrites) {
    public static final Handling NONE = new Handling(List.of(), "", false, List.of());

    /** A regular expression, and its replacement as {@link java.util.regex.Matcher#replaceAll} takes it. */
    public record Rewrite(String match, String replace) {}

    public Handling {
        treatments = List.copyOf(treatments);
        rewrites = List.copyOf(rewrites);
    }

    public Handling treated(String how) {
        return new Handling(
                Stream.concat(treatments.stream(), Stream.of(hashOf(how))).toList(), seal, keepsRows, rewrites);
    }

    public boolean wasTreated(String how) {
        return !treatments.isEmpty() && treatments.contains(hashOf(how));
    }

    /** The fingerprint is stored on the target, so it must not give the key away. */
    public Handling sealed(String fingerprint) {
        return new Handling(treatments, seal.contains(fingerprint) ? seal : seal + fingerprint, keepsRows, rewrites);
    }

    public Handling keepingRows() {
        return new Handling(treatments, seal, true, rewrites);
    }

    public Handling rewriting(List<Rewrite> more) {
        return new Handling(
                treatments,
                seal,
                keepsRows,
                Stream.concat(rewrites.stream(), more.stream()).toList());
    }

    public String rewrite(String statement) {
        String rewritten = statement;
        for (Rewrite rewrite : rewrites) {
            rewritten = Pattern.compile(rewrite.match()).matcher(rewritten).replaceAll(rewrite.replace());
        }
        return rewritten;
    }

    /** Treatments travel in records and trails, and a rule may quote the very values that it hides. */
    private static String hashOf(String how) {
        return UUID.nameUUIDFromBytes(how.getBytes(StandardCharsets.UTF_8)).toString();
    }
}
