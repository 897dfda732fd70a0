package dev.spoor.filter.script;

import dev.spoor.filter.Filter;
import dev.spoor.filter.FilterContext;
import dev.spoor.filter.FilterLoader;
import dev.spoor.filter.FilterNames;
import dev.spoor.text.TextFile;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The script {@code uselessdata}, for a home that lacks it. The build packages it from {@code processors/}. */
public final class ShippedScript implements FilterLoader {
    private static final String NAME = "uselessdata";

    @Override
    public Optional<Filter> load(String name, FilterContext context) {
        String wanted = ScriptLoader.mayBeScript(context)
                ? name
                : context.declaredClass().orElseThrow();
        return FilterNames.same(wanted, NAME) ? Optional.of(ScriptLoader.filterOf(file())) : Optional.empty();
    }

    @Override
    public Collection<String> names(FilterContext context) {
        return List.of(NAME);
    }

    @Override
    public boolean isBuiltIn() {
        return true;
    }

    /** Whether a file is that script, unedited. */
    static boolean is(TextFile file) {
        return file.text().lines().toList().equals(file().text().lines().toList());
    }

    private static TextFile file() {
        return TextFile.read(NAME + ".js", () -> ShippedScript.class.getResourceAsStream(NAME + ".js"));
    }
}
