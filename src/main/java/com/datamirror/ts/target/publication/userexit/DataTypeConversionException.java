package com.datamirror.ts.target.publication.userexit;

import org.jspecify.annotations.Nullable;

/** A value cannot be read as the type that was asked for, or does not fit its column. */
public class DataTypeConversionException extends UserExitException {
    private static final long serialVersionUID = 1;

    /** With a message for the user. */
    public DataTypeConversionException(@Nullable String message) {
        super(message);
    }

    /** With a message for the user, and its cause. */
    public DataTypeConversionException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
