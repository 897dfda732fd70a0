package dev.spoor.filter.script;

import dev.spoor.change.SpoorException;
import dev.spoor.filter.Filter;
import dev.spoor.filter.FilterContext;
import dev.spoor.filter.FilterLoader;
import dev.spoor.filter.FilterNames;
import dev.spoor.filter.processor.ProcessorFiles;
import dev.spoor.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Optional;

/** Finds a user's script: the one that the option {@code script} names, or else {@code processors/NAME.js}. */
public final class ScriptLoader implements FilterLoader {
    static final String SCRIPT = "script";

    private static final String EXTENSION = ".js";

    @Override
    public Optional<Filter> load(String name, FilterContext context) throws IOException {
        if (!mayBeScript(context)) {
            return Optional.empty();
        }
        String path = context.options().get(SCRIPT);
        Optional<TextFile> file =
                path == null ? ProcessorFiles.find(name, EXTENSION, context) : Optional.of(named(path, context));
        return file.map(ScriptLoader::filterOf);
    }

    @Override
    public Collection<String> names(FilterContext context) throws IOException {
        return ProcessorFiles.names(EXTENSION, context);
    }

    /** Whether the class line, if there is one, is a vendor's for scripts. */
    static boolean mayBeScript(FilterContext context) {
        return context.declaredClass()
                .map(type -> FilterNames.ofClass(type).equals("javascript"))
                .orElse(true);
    }

    static Filter filterOf(TextFile file) {
        try {
            Class.forName("org.mozilla.javascript.Context");
        } catch (ClassNotFoundException e) {
            throw SpoorException.misconfigured(file.name()
                    + " needs a JavaScript engine. Add the dependency org.mozilla:rhino:1.9.2 to the application.");
        }
        return new ScriptFilter(file);
    }

    /** A path from a KFS installation still works once its script has been put in processors/. */
    private static TextFile named(String path, FilterContext context) {
        Path file = context.home().resolve(path.strip());
        Path moved = ProcessorFiles.folder(context).resolve(String.valueOf(file.getFileName()));
        if (!Files.isRegularFile(file) && !Files.isRegularFile(moved)) {
            throw SpoorException.misconfigured("The script of the filter " + context.name() + " is missing: " + file
                    + ". Put it there or in processors/, or mend replicator.filter." + context.name() + ".script.");
        }
        return ProcessorFiles.read(Files.isRegularFile(file) ? file : moved, context);
    }
}
