package com.datamirror.ts.derivedexpressionmanager;

import org.jspecify.annotations.Nullable;

/** A {@link DEUserExitIF} got arguments that it cannot use. */
public class UserExitInvalidArgumentException extends Exception {
    private static final long serialVersionUID = 1;

    public UserExitInvalidArgumentException(@Nullable String message) {
        super(message);
    }
}
