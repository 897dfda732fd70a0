package com.datamirror.ts.target.publication.userexit;

import org.jspecify.annotations.Nullable;

/** An exit cannot go on. It stops the subscription, with its message in the event log. */
public class UserExitException extends Exception {
    private static final long serialVersionUID = 1;

    /** With a message for the user. */
    public UserExitException(@Nullable String message) {
        super(message);
    }

    /** With a message for the user, and its cause. */
    public UserExitException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** With the message of its cause. */
    public UserExitException(@Nullable Throwable cause) {
        super(cause);
    }
}
