/** IIDR's API for functions that compute a column, which it calls through {@code %USERFUNC}. */
@NullMarked
package com.datamirror.ts.derivedexpressionmanager;

import org.jspecify.annotations.NullMarked;
