package com.datamirror.ts.derivedexpressionmanager;

import org.jspecify.annotations.Nullable;

/** A function that computes a column's value. The filter {@code derive} calls it. */
public interface DEUserExitIF {
    /** The value for these arguments; null for NULL. Whatever it throws stops the subscription. */
    @Nullable
    Object invoke(@Nullable Object[] arguments) throws UserExitInvalidArgumentException, UserExitInvokeException;
}
