package dev.spoor.exit.iidr;

import com.datamirror.ts.target.publication.userexit.SubscriptionUserExitIF;
import com.datamirror.ts.target.publication.userexit.UserExitIF;
import dev.spoor.change.SpoorException;
import dev.spoor.compile.CompiledClasses;
import dev.spoor.compile.UserClasses;
import dev.spoor.exit.Exit;
import dev.spoor.exit.ExitContext;
import dev.spoor.exit.Hooks;
import dev.spoor.exit.Level;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Makes an {@link Exit} of a user's {@link UserExitIF} or {@link SubscriptionUserExitIF}. */
public final class JavaExits {
    private JavaExits() {}

    /**
     * The exit of a class, which {@link UserClasses#find} looks for. It gets an instance for each table, and one for the
     * subscription. A class that is an {@link Exit} itself is taken as it is.
     *
     * @throws SpoorException if the class is not there, or cannot be an exit at this level
     */
    public static Exit ofClass(String name, Level level, Path home, ClassLoader loader) {
        Class<?> type = UserClasses.find(name, home, loader).orElseThrow(() -> UserClasses.missing(name, home));
        String subject = "The class " + name;
        if (Exit.class.isAssignableFrom(type)) {
            return (Exit) CompiledClasses.instantiate(type, subject);
        }
        Exit exit = of(subject, type, () -> CompiledClasses.instantiate(type, subject), level);
        CompiledClasses.constructorOf(type, subject);
        return exit;
    }

    /**
     * The exit of a bean, which is looked up now, and again wherever a class would get an instance. Where that gives the
     * same object, it serves all tables: it gets each {@code init} once, and {@code finish} once. A bean that is an {@link
     * Exit} itself is taken as it is.
     *
     * @throws SpoorException if the bean cannot be an exit at this level
     */
    public static Exit ofBean(String name, Supplier<Object> beans, Level level) {
        Object bean = beans.get();
        return bean instanceof Exit exit ? exit : of("The bean " + name, bean.getClass(), beans, level);
    }

    private static Exit of(String subject, Class<?> type, Supplier<Object> instances, Level level) {
        boolean forTables = level != Level.SUBSCRIPTION && UserExitIF.class.isAssignableFrom(type);
        boolean forSubscription = level != Level.TABLE && SubscriptionUserExitIF.class.isAssignableFrom(type);
        if (!forTables && !forSubscription) {
            throw SpoorException.misconfigured(subject
                    + switch (level) {
                        case BOTH ->
                            " is no exit. Let it implement " + UserExitIF.class.getName() + ", or "
                                    + SubscriptionUserExitIF.class.getSimpleName() + " of that package.";
                        case TABLE -> lacks(UserExitIF.class, "table");
                        case SUBSCRIPTION -> lacks(SubscriptionUserExitIF.class, "subscription");
                    });
        }
        return new Exit() {
            @Override
            public Hooks open(ExitContext context) throws Exception {
                return new Instances(context, instances, forTables, forSubscription);
            }

            @Override
            public boolean watchesTables() {
                return forTables;
            }
        };
    }

    private static String lacks(Class<?> api, String level) {
        return " is no exit for level=" + level + ". Let it implement " + api.getName() + ", or take that option away.";
    }
}
