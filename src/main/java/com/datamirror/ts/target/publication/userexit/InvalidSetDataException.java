package com.datamirror.ts.target.publication.userexit;

import org.jspecify.annotations.Nullable;

/** An exit has set a value in a source image, or NULL in a column that takes none. */
public class InvalidSetDataException extends UserExitException {
    private static final long serialVersionUID = 1;

    /** With a message for the user. */
    public InvalidSetDataException(@Nullable String message) {
        super(message);
    }

    /** With a message for the user, and its cause. */
    public InvalidSetDataException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
