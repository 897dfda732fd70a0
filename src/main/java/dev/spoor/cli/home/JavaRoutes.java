package dev.spoor.cli.home;

import dev.spoor.change.SpoorException;
import dev.spoor.compile.CompiledClasses;
import dev.spoor.compile.JavaSource;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.spi.ResourceAware;
import org.apache.camel.support.ResourceHelper;

/** The RouteBuilders of a home's .java route files. */
final class JavaRoutes {
    /** Marks the frames of these classes in a stack trace. */
    static final String LOADER = "routes";

    private JavaRoutes() {}

    static List<RoutesBuilder> compile(List<JavaSource> sources, CamelContext context) {
        CompiledClasses classes =
                CompiledClasses.of(LOADER, sources, List.of(), context.getApplicationContextClassLoader());
        // So that a route can name a class of these files, as in #class: or bean:.
        context.getClassResolver().addClassLoader(classes);

        List<RoutesBuilder> builders = new ArrayList<>();
        for (JavaSource source : sources) {
            List<Class<?>> types = classes.topLevelOf(source).stream()
                    .filter(RoutesBuilder.class::isAssignableFrom)
                    .toList();
            if (types.isEmpty()) {
                throw SpoorException.misconfigured(source.getName() + " has no class that extends RouteBuilder."
                        + " Make it one, or move its classes into the file of the route that uses them.");
            }
            for (Class<?> type : types) {
                if (!Modifier.isAbstract(type.getModifiers())) {
                    builders.add(instantiate(type, source));
                }
            }
        }
        return builders;
    }

    private static RoutesBuilder instantiate(Class<?> type, JavaSource source) {
        RoutesBuilder builder = (RoutesBuilder) CompiledClasses.instantiate(type, source.getName());
        ResourceAware.trySetResource(
                builder, ResourceHelper.fromString(source.getName(), source.getCharContent(false)));
        return builder;
    }
}
