package dev.spoor.source.dstime.iris;

import dev.spoor.source.dstime.iris.Dictionary.CompiledClass;

/** The three ways to give a class DSTIME. No statement alters a class that exists, so they are advice and no script. */
final class Enabling {
    private static final String WAYS = """
            Enable DSTIME in one of three ways, and compile the class with its subclasses.
            1. In the DDL of a new table:
                 CREATE TABLE %1$s (%%CLASSPARAMETER DSTIME = 'AUTO', %%CLASSPARAMETER DSINTERVAL = 1, ...)
            2. In the class %2$s, also if DDL has made it:
                 Parameter DSTIME = "AUTO";
                 Parameter DSINTERVAL = 1;
            3. For many classes, in an abstract base class that is the first superclass of each:
                 Class %3$sMarked Extends %%Persistent [ Abstract, NoExtent ]
                 {
                 Parameter DSTIME = "AUTO";
                 Parameter DSINTERVAL = 1;
                 }
                 Class %2$s Extends %3$sMarked
            Only markers=keep needs DSINTERVAL.""";

    private Enabling() {}

    static String of(CompiledClass type) {
        return ways(type.quoted(), type.name());
    }

    static String ofAnyClass() {
        return ways("Demo.Patient", "Demo.Patient");
    }

    private static String ways(String table, String className) {
        return WAYS.formatted(table, className, className.substring(0, className.lastIndexOf('.') + 1));
    }
}
