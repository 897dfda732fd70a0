package dev.spoor.compile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.spoor.change.SpoorException;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Java sources compiled in memory, so that loading a home writes nothing. */
public final class CompiledClasses extends ClassLoader {
    private final Map<String, ClassFile> files = new LinkedHashMap<>();

    private CompiledClasses(String name, ClassLoader parent) {
        super(name, parent);
    }

    /**
     * The sources see the JVM's class path, that of the parent, and then {@code classPath}.
     *
     * @param name marks the frames of these classes in a stack trace
     */
    public static CompiledClasses of(String name, List<JavaSource> sources, List<Path> classPath, ClassLoader parent) {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw SpoorException.misconfigured(sources.get(0).getName()
                    + " has to be compiled, and this Java has no compiler. Set JAVA_HOME to a JDK.");
        }
        String wholeClassPath = Stream.concat(
                        Stream.of(System.getProperty("java.class.path")),
                        Stream.concat(classPathOf(parent), classPath.stream()).map(Path::toString))
                .collect(joining(File.pathSeparator));
        List<String> options = List.of("-proc:none", "-parameters", "-classpath", wholeClassPath);

        CompiledClasses classes = new CompiledClasses(name, parent);
        DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
        try (JavaFileManager output = classes.keepingOutput(compiler.getStandardFileManager(messages, null, UTF_8))) {
            if (!compiler.getTask(null, output, messages, options, null, sources)
                    .call()) {
                throw SpoorException.misconfigured(messages.getDiagnostics().stream()
                        .filter(message -> message.getKind() == Diagnostic.Kind.ERROR)
                        .map(CompiledClasses::describe)
                        .collect(joining("\n")));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return classes;
    }

    /** A user's class need not be public. A message about it begins with {@code subject}. */
    public static Object instantiate(Class<?> type, String subject) {
        try {
            return constructorOf(type, subject).newInstance();
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e.getCause());
        }
    }

    /** Refuses a class that {@link #instantiate} would refuse, and runs none of its code. */
    public static Constructor<?> constructorOf(Class<?> type, String subject) {
        if (Modifier.isAbstract(type.getModifiers())) {
            throw SpoorException.misconfigured(subject + " is abstract. Name a class that can have instances.");
        }
        try {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor;
        } catch (NoSuchMethodException e) {
            throw SpoorException.misconfigured(
                    subject + ": Give " + type.getSimpleName() + " a constructor without parameters.");
        } catch (LinkageError e) {
            throw UserClasses.unlinkable(subject, e);
        }
    }

    /** Takes over the classes of a later compilation, unless one of them differs from the one of its name here. */
    synchronized boolean adopt(CompiledClasses later) {
        for (Map.Entry<String, ClassFile> theirs : later.files.entrySet()) {
            ClassFile ours = files.get(theirs.getKey());
            if (ours != null
                    && !Arrays.equals(
                            ours.bytes.toByteArray(), theirs.getValue().bytes.toByteArray())) {
                return false;
            }
        }
        files.putAll(later.files);
        return true;
    }

    public synchronized List<Class<?>> topLevelOf(JavaSource source) {
        List<Class<?>> types = new ArrayList<>();
        files.forEach((name, file) -> {
            if (source.equals(file.source)) {
                types.add(findClass(name, file));
            }
        });
        types.removeIf(type -> type.getEnclosingClass() != null);
        return types;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        ClassFile file = files.get(name);
        if (file == null) {
            throw new ClassNotFoundException(name);
        }
        return findClass(name, file);
    }

    private Class<?> findClass(String name, ClassFile file) {
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, file.bytes.toByteArray(), 0, file.bytes.size());
    }

    private JavaFileManager keepingOutput(JavaFileManager standard) {
        return new ForwardingJavaFileManager<>(standard) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String className, JavaFileObject.Kind kind, FileObject source) {
                return files.computeIfAbsent(className, name -> new ClassFile(source));
            }
        };
    }

    private static Stream<Path> classPathOf(ClassLoader loader) {
        return Stream.iterate(loader, Objects::nonNull, ClassLoader::getParent)
                .flatMap(each -> each instanceof URLClassLoader urls ? Stream.of(urls.getURLs()) : Stream.empty())
                .filter(url -> url.getProtocol().equals("file"))
                .map(url -> Path.of(URI.create(url.toString().replace(" ", "%20"))));
    }

    /** The compiler's own form quotes the line, which may hold a password. */
    private static String describe(Diagnostic<? extends JavaFileObject> error) {
        JavaFileObject source = error.getSource();
        return (source == null ? "" : source.getName() + ":" + error.getLineNumber() + ": ")
                + error.getMessage(Locale.ROOT);
    }

    private static final class ClassFile extends SimpleJavaFileObject {
        final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        final FileObject source;

        ClassFile(FileObject source) {
            super(URI.create("memory:/class"), Kind.CLASS);
            this.source = source;
        }

        @Override
        public OutputStream openOutputStream() {
            return bytes;
        }
    }
}
