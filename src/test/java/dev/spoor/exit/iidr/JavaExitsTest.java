package dev.spoor.exit.iidr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spoor.change.SpoorException;
import dev.spoor.compile.UserClasses;
import dev.spoor.exit.Exit;
import dev.spoor.exit.Level;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaExitsTest {
    private static final ClassLoader LOADER = JavaExitsTest.class.getClassLoader();
    private static final String EXIT = """
            import com.datamirror.ts.target.publication.userexit.*;
            public class Mine implements UserExitIF {
                public void init(ReplicationEventPublisherIF publisher) {}
                public boolean processReplicationEvent(ReplicationEventIF event) { return true; }
                public void finish() {}
            }""";

    @TempDir
    Path home;

    @ParameterizedTest
    @CsvSource(textBlock = """
            shop/exits/, shop.exits.Mine
            '',          shop.exits.Mine
            '',          Mine
            """)
    void aSourceIsFoundWithItsHelpers(String folder, String name) throws IOException {
        write(
                folder + "Mine.java",
                "package shop.exits;\n// Broken is only mentioned.\n" + EXIT.replace("true", "Helper.YES"));
        write(
                folder + "Helper.java",
                "\uFEFFpackage shop.exits;\r\nclass Helper { static boolean YES = other.Far.YES; }");
        write(folder + "Broken.java", "no Java");
        write("other/Far.java", "package other; public class Far { public static boolean YES = true; }");

        assertThat(UserClasses.find(name, home, LOADER).orElseThrow().getName()).isEqualTo("shop.exits.Mine");
    }

    @Test
    void sourcesShareTheirClassesUntilOneChanges() throws IOException, ReflectiveOperationException {
        write("Context.java", "class Context {}");
        write("One.java", "class One { Context context; }");
        write("Two.java", "class Two { Context context; }");
        Class<?> shared = contextOf("One");

        assertThat(contextOf("Two")).isSameAs(shared);
        write("Context.java", "class Context { int added; }");
        assertThat(contextOf("Two").getDeclaredFields()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mine    | BOTH         | true                  | true                       | There is no class mine. Name it with its package, and put its source in processors/ or its jar in processors/lib/. The sources there are Mine.
            ../Mine | BOTH         | true                  | true                       | There is no class ../Mine.
            Mine    | BOTH         | true                  | yes                        | processors/Mine.java:4: cannot find symbol
            Mine    | BOTH         | class Mine            | class Yours                | processors/Mine.java has no class Mine.
            Mine    | BOTH         | implements UserExitIF | ''                         | The class Mine is no exit. Let it implement com.datamirror.ts.target.publication.userexit.UserExitIF
            Mine    | SUBSCRIPTION | true                  | true                       | The class Mine is no exit for level=subscription.
            Mine    | BOTH         | public class          | abstract class             | The class Mine is abstract.
            Mine    | BOTH         | public void finish    | Mine(int n) {} public void finish | The class Mine: Give Mine a constructor without parameters.
            """)
    void whatCannotBeAnExitIsRefusedAtOnce(String name, Level level, String right, String wrong, String message)
            throws IOException {
        write("Mine.java", EXIT.replace(right, wrong));

        assertThatThrownBy(() -> JavaExits.ofClass(name, level, home, LOADER))
                .isInstanceOfSatisfying(
                        SpoorException.class,
                        failure -> assertThat(failure.kind()).isEqualTo(SpoorException.Kind.MISCONFIGURED))
                .hasMessageStartingWith(message);
    }

    @Test
    void aBeanIsAnExitOfEitherKind() {
        Exit own = context -> table -> null;

        assertThat(JavaExits.ofBean("own", () -> own, Level.BOTH)).isSameAs(own);
        assertThatThrownBy(() -> JavaExits.ofBean("text", () -> "text", Level.TABLE))
                .hasMessageStartingWith("The bean text is no exit for level=table.");
    }

    private Class<?> contextOf(String name) throws NoSuchFieldException {
        return UserClasses.find(name, home, LOADER)
                .orElseThrow()
                .getDeclaredField("context")
                .getType();
    }

    private void write(String name, String text) throws IOException {
        Path file = home.resolve("processors").resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
