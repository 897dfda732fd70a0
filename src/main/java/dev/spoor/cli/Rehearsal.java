package dev.spoor.cli;

import com.fasterxml.jackson.core.JsonFactory;
import dev.spoor.cli.home.Home;
import dev.spoor.cli.home.HomeMain;
import dev.spoor.filter.FilterChain;
import dev.spoor.trial.Trial;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.postgresql.Driver;

/** Loads the classes that a run needs, with no server, so that the build can archive them for a faster start. */
public final class Rehearsal {
    private Rehearsal() {}

    public static void main(String[] arguments) throws IOException, URISyntaxException {
        PrintWriter unread = new PrintWriter(Writer.nullWriter());
        Spoor.execute(unread, unread, "run", "--help");
        for (Class<?> member : List.of(Spoor.class, Driver.class, JsonFactory.class)) {
            loadJarOf(member);
        }
        new Trial(FilterChain.of("uselessdata").option("rule", "0000")).changes("""
                {"operation":"insert","table":"t","after":{"v":"0000"}}
                {"operation":"update","table":"t","before":{"v":"a"},"after":{"v":"b"}}""");
        try (HomeMain main = new HomeMain(new Home(Path.of("")))) {
            main.inspect().status();
        }
    }

    private static void loadJarOf(Class<?> member) throws IOException, URISyntaxException {
        Path path = Path.of(
                member.getProtectionDomain().getCodeSource().getLocation().toURI());
        try (JarFile jar = new JarFile(path.toFile())) {
            jar.stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.endsWith(".class"))
                    .forEach(name -> load(name.replaceFirst("\\.class$", "").replace('/', '.')));
        }
    }

    private static void load(String name) {
        try {
            Class.forName(name, false, Rehearsal.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError needsAnotherLibrary) {
            // The driver has classes for OSGi and for Windows, which no run loads either.
        }
    }
}
