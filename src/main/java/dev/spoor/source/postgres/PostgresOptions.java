package dev.spoor.source.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spoor.change.SpoorException;
import dev.spoor.change.TablePatterns;
import dev.spoor.jdbc.Database;
import dev.spoor.postgres.OwnName;
import org.jspecify.annotations.Nullable;

/**
 * What a user said about one PostgreSQL subscription.
 *
 * @param copies whether tables get a first copy
 * @param startAt where in the log to start without one
 * @param slot the replication slot's name, if the user chose it
 * @param publication likewise
 */
public record PostgresOptions(
        String subscription,
        Database database,
        TablePatterns tables,
        boolean copies,
        @Nullable String startAt,
        @Nullable String slot,
        @Nullable String publication) {

    private static final int LONGEST_NAME_BYTES = 63;

    public PostgresOptions {
        String place = database.place();
        if (startAt != null && copies) {
            throw SpoorException.misconfigured(place + ": startAt starts without a copy. Add snapshot=never.");
        }
        if (startAt != null && !startAt.matches("\\p{XDigit}{1,8}/\\p{XDigit}{1,8}")) {
            throw SpoorException.misconfigured(
                    place + ": startAt=" + startAt + " is no log position. Write it like 0/16B3748.");
        }
        if (slot != null && !slot.matches("[a-z0-9_]{1," + LONGEST_NAME_BYTES + "}")) {
            throw SpoorException.misconfigured(place + ": slot=" + slot + " is no slot name. Use at most "
                    + LONGEST_NAME_BYTES + " lower-case letters, digits and underscores.");
        }
        if (publication != null && publication.getBytes(UTF_8).length > LONGEST_NAME_BYTES) {
            throw SpoorException.misconfigured(
                    place + ": the publication's name is too long. Use at most " + LONGEST_NAME_BYTES + " bytes.");
        }
    }

    String place() {
        return database.place();
    }

    String slotName() {
        return slot != null ? slot : ownName();
    }

    String publicationName() {
        return publication != null ? publication : ownName();
    }

    private String ownName() {
        return OwnName.of("spoor_", subscription);
    }
}
