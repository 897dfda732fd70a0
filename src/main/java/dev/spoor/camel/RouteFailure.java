package dev.spoor.camel;

import dev.spoor.change.SpoorException;
import dev.spoor.jdbc.SqlFailures;
import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.TimeoutException;
import org.apache.camel.util.ObjectHelper;
import org.apache.camel.util.URISupport;
import org.jspecify.annotations.Nullable;

/** The failure of a step that is not Spoor's. Nothing says whether it will pass, so it is tried a few times. */
final class RouteFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    RouteFailure(String how) {
        this(how, null);
    }

    private RouteFailure(String how, @Nullable Throwable cause) {
        super("The route did not deliver a batch: " + how + (how.endsWith(".") ? "" : "."), cause);
    }

    /** What to throw for a failure on an exchange. One that tells of a lost connection is tried for as long as it takes. */
    static RuntimeException explain(Throwable failure) {
        Throwable root = failure;
        boolean passes = false;
        for (Throwable cause : ObjectHelper.createExceptionIterable(failure)) {
            if (cause instanceof SpoorException || cause instanceof RouteFailure) {
                return (RuntimeException) cause;
            }
            passes |= cause instanceof IOException
                    || cause instanceof TimeoutException
                    || (cause instanceof SQLException sql && SqlFailures.passes(sql));
            root = cause.getCause() == null ? cause : root;
        }
        RouteFailure explained = new RouteFailure(URISupport.sanitizeUri(root.toString()), failure);
        return passes ? explained.as(SpoorException.Kind.TRANSIENT, "") : explained;
    }

    SpoorException as(SpoorException.Kind kind, String fix) {
        return new SpoorException(kind, getMessage() + fix, getCause());
    }
}
