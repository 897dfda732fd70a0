/** A class of IIDR's engine that exits ask about the journal's columns. */
@NullMarked
package com.datamirror.ts.jrncontrol;

import org.jspecify.annotations.NullMarked;
