/** IIDR's API for Java exits, as Spoor implements it. A table's exit implements {@link com.datamirror.ts.target.publication.userexit.UserExitIF}, and a subscription's {@link com.datamirror.ts.target.publication.userexit.SubscriptionUserExitIF}. */
@NullMarked
package com.datamirror.ts.target.publication.userexit;

import org.jspecify.annotations.NullMarked;
