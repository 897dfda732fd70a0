package dev.spoor.compile;

import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import javax.tools.SimpleJavaFileObject;

/** The text of a Java file. Nothing looks its classes up by name, so the file may be called anything. */
public final class JavaSource extends SimpleJavaFileObject {
    private final String name;
    private final String text;

    public JavaSource(String name, String text) {
        super(
                URI.create("source:/"
                        + URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20")),
                Kind.SOURCE);
        this.name = name;
        this.text = text;
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public String getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return !simpleName.endsWith("-info");
    }
}
