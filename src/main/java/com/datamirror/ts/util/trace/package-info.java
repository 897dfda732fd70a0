/** A class of IIDR's engine that exits trace to. */
@NullMarked
package com.datamirror.ts.util.trace;

import org.jspecify.annotations.NullMarked;
