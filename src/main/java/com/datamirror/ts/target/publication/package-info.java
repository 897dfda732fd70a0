/** A class of IIDR's engine that exits cast to. */
@NullMarked
package com.datamirror.ts.target.publication;

import org.jspecify.annotations.NullMarked;
