package com.datamirror.ts.derivedexpressionmanager;

import org.jspecify.annotations.Nullable;

/** A {@link DEUserExitIF} could not compute its value. */
public class UserExitInvokeException extends Exception {
    private static final long serialVersionUID = 1;

    public UserExitInvokeException(@Nullable String message) {
        super(message);
    }
}
