package dev.spoor.filter.processor;

import dev.spoor.change.SpoorException;
import dev.spoor.compile.CompiledClasses;
import dev.spoor.compile.JavaSource;
import dev.spoor.compile.UserClasses;
import dev.spoor.filter.Filter;
import dev.spoor.filter.FilterContext;
import dev.spoor.filter.FilterLoader;
import dev.spoor.filter.FilterNames;
import dev.spoor.text.TextFile;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a user's filter in Java: {@code processors/NAME.java}, or a class that the route or the class line names. */
public final class JavaLoader implements FilterLoader {
    private static final String EXTENSION = ".java";
    private static final Pattern VENDOR = Pattern.compile("com[./](kingbase[./]flysync|continuent[./]tungsten)[./]");
    private static final Pattern VENDOR_IMPORT = Pattern.compile("(?m)^\\s*(import|package)\\s+(static\\s+)?" + VENDOR);

    @Override
    public Optional<Filter> load(String name, FilterContext context) throws IOException {
        Optional<String> declared = context.declaredClass();
        Optional<Class<?>> compiled = onClassPath(declared.orElse(name), context);
        Optional<TextFile> file = declared.isPresent() && compiled.isPresent()
                ? Optional.empty()
                : ProcessorFiles.find(declared.map(FilterNames::ofClass).orElse(name), EXTENSION, context);
        if (file.isPresent()) {
            return Optional.of(compile(file.get(), name, context));
        }
        return compiled.map(type -> instantiate(type, "The class " + type.getName()));
    }

    @Override
    public Collection<String> names(FilterContext context) throws IOException {
        return ProcessorFiles.names(EXTENSION, context);
    }

    private static Optional<Class<?>> onClassPath(String className, FilterContext context) {
        try {
            return UserClasses.onClassPath(className, context.classLoader());
        } catch (SpoorException failure) {
            throw VENDOR.matcher(failure.getMessage()).find() ? builtForVendor("The class " + className) : failure;
        }
    }

    private static Filter compile(TextFile file, String name, FilterContext context) {
        JavaSource source = new JavaSource(file.name(), file.text());
        CompiledClasses classes;
        try {
            classes = CompiledClasses.of(
                    "processors", List.of(source), List.of(ProcessorFiles.folder(context)), context.classLoader());
        } catch (SpoorException failure) {
            boolean ported = file.text().contains(Filter.class.getName());
            throw !ported && VENDOR_IMPORT.matcher(file.text()).find() ? builtForVendor(file.name()) : failure;
        }
        List<Class<?>> types = classes.topLevelOf(source);
        List<Class<?>> filters = types.stream()
                .filter(type -> Filter.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers()))
                .toList();
        if (filters.isEmpty() && types.stream().anyMatch(JavaLoader::hasVendorType)) {
            throw builtForVendor(file.name());
        }
        return filters.stream()
                .filter(type -> filters.size() == 1 || FilterNames.same(type.getSimpleName(), name))
                .findFirst()
                .map(type -> instantiate(type, file.name()))
                .orElseThrow(() -> SpoorException.misconfigured(file.name() + " needs one class that implements "
                        + Filter.class.getName() + ", and has " + filters.size() + "."));
    }

    private static Filter instantiate(Class<?> type, String subject) {
        if (!Filter.class.isAssignableFrom(type)) {
            throw hasVendorType(type)
                    ? builtForVendor(subject)
                    : SpoorException.misconfigured(
                            subject + " is no filter. Let it implement " + Filter.class.getName() + ".");
        }
        return (Filter) CompiledClasses.instantiate(type, subject);
    }

    private static boolean hasVendorType(Class<?> type) {
        return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(each -> Stream.concat(Stream.of(each), Arrays.stream(each.getInterfaces())))
                .anyMatch(each -> VENDOR.matcher(each.getName()).lookingAt());
    }

    private static SpoorException builtForVendor(String subject) {
        return SpoorException.misconfigured(subject + " is a Java filter for KFS or Tungsten, which Spoor cannot run."
                + " Port it: implement " + Filter.class.getName() + ", read its settings from context.options() in"
                + " prepare, and return transaction.withChanges(...) from filter. docs/from-kfs.md shows how;"
                + " as a script, it could keep KFS's object model.");
    }
}
