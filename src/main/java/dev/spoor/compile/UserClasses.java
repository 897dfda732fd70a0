package dev.spoor.compile;

import dev.spoor.change.SpoorException;
import dev.spoor.text.TextFile;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.apache.commons.lang3.StringUtils;

/** Finds a user's class by its name. */
public final class UserClasses {
    private static final String FOLDER = "processors";
    private static final String EXTENSION = ".java";
    private static final Pattern PACKAGE = Pattern.compile("(?m)^\\s*package\\s+([^\\s;]+)\\s*;");

    /** Steps hand each other objects, so those of one home must get the same class for the same source. */
    private static final Map<ClassLoader, Map<Path, WeakReference<CompiledClasses>>> COMPILED = new WeakHashMap<>();

    private UserClasses() {}

    /**
     * The class of a source in the home's processors/, directly or in its package's folder; or else one that the loader
     * has. It is not initialized, so none of the user's code runs.
     */
    public static Optional<Class<?>> find(String name, Path home, ClassLoader loader) {
        if (!SourceVersion.isName(name)) {
            return Optional.empty();
        }
        String packageName = name.substring(0, Math.max(0, name.lastIndexOf('.')));
        String simpleName = name.substring(name.lastIndexOf('.') + 1);
        return Stream.of(name.replace('.', '/'), simpleName)
                .map(stem -> home.resolve(FOLDER).resolve(stem + EXTENSION))
                .filter(Files::isRegularFile)
                .filter(file -> packageName.isEmpty() || packageName.equals(packageOf(read(file, home))))
                .findFirst()
                .<Class<?>>map(file -> compile(file, simpleName, home, loader))
                .or(() -> onClassPath(name, loader));
    }

    /** After an edit, so that steps which are made anew do not get some classes from before it and some from after. */
    public static synchronized void forget(ClassLoader loader) {
        COMPILED.remove(loader);
    }

    /** The failure for a class that {@link #find} has not found. */
    public static SpoorException missing(String name, Path home) {
        List<String> sources = sourcesIn(home.resolve(FOLDER)).stream()
                .map(UserClasses::stemOf)
                .toList();
        return SpoorException.misconfigured(
                "There is no class " + name + ". Name it with its package, and put its source"
                        + " in processors/ or its jar in processors/lib/."
                        + (sources.isEmpty() ? "" : " The sources there are " + String.join(", ", sources) + "."));
    }

    /** A class that is compiled already. It is not initialized. */
    public static Optional<Class<?>> onClassPath(String name, ClassLoader loader) {
        try {
            return Optional.of(Class.forName(name, false, loader));
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        } catch (LinkageError e) {
            throw unlinkable("The class " + name, e);
        }
    }

    static SpoorException unlinkable(String subject, LinkageError cause) {
        return SpoorException.misconfigured(subject
                + (cause instanceof NoClassDefFoundError
                        ? " needs " + cause.getMessage() + ". Put the jar with that class in processors/lib/."
                        : " cannot be loaded: " + cause.getMessage() + ". Compile it anew, for Java "
                                + Runtime.version().feature() + " or earlier."));
    }

    private static synchronized Class<?> compile(Path file, String simpleName, Path home, ClassLoader loader) {
        List<JavaSource> sources = withHelpers(file, home);
        CompiledClasses classes = CompiledClasses.of(FOLDER, sources, List.of(home.resolve(FOLDER)), loader);
        Map<Path, WeakReference<CompiledClasses>> homes = COMPILED.computeIfAbsent(loader, unused -> new HashMap<>());
        CompiledClasses earlier = homes.containsKey(home) ? homes.get(home).get() : null;
        if (earlier != null && earlier.adopt(classes)) {
            classes = earlier;
        }
        homes.put(home, new WeakReference<>(classes));
        return classes.topLevelOf(sources.get(0)).stream()
                .filter(type -> type.getSimpleName().equals(simpleName))
                .findFirst()
                .orElseThrow(() -> SpoorException.misconfigured(sources.get(0).getName() + " has no class " + simpleName
                        + ". Give the file the name of its class."));
    }

    /**
     * The file, and those beside it that it names. The compiler finds other packages by itself, but not a helper that has a
     * byte order mark or is outside its package's folder.
     */
    private static List<JavaSource> withHelpers(Path file, Path home) {
        List<Path> others = new ArrayList<>(sourcesIn(Objects.requireNonNull(file.getParent())));
        others.remove(file);
        List<JavaSource> sources = new ArrayList<>(List.of(read(file, home)));
        for (int next = 0; next < sources.size(); next++) {
            String code = sources.get(next).getCharContent(false).replaceAll("(?ms)^\\s*(/\\*.*?\\*/|//.*?$)", "");
            Set<String> words = Set.copyOf(Arrays.asList(code.split("\\P{javaJavaIdentifierPart}+")));
            List<Path> named = others.stream()
                    .filter(other -> words.contains(stemOf(other)))
                    .toList();
            others.removeAll(named);
            named.forEach(helper -> sources.add(read(helper, home)));
        }
        return sources;
    }

    private static JavaSource read(Path file, Path home) {
        TextFile text = TextFile.read(home.relativize(file).toString(), file);
        return new JavaSource(text.name(), text.text());
    }

    private static String packageOf(JavaSource source) {
        Matcher declaration = PACKAGE.matcher(source.getCharContent(false));
        return declaration.find() ? declaration.group(1) : "";
    }

    private static List<Path> sourcesIn(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(EXTENSION))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw SpoorException.misconfigured("Cannot read " + folder + ". Give this user the right to read it.");
        }
    }

    private static String stemOf(Path file) {
        return StringUtils.substringBeforeLast(String.valueOf(file.getFileName()), ".");
    }
}
