package dev.spoor.filter.builtin;

import dev.spoor.change.SpoorException;
import dev.spoor.filter.Filter;
import dev.spoor.filter.FilterContext;
import dev.spoor.filter.FilterLoader;
import dev.spoor.filter.FilterNames;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Finds a built-in filter by its name, or by the class that KFS or Tungsten has for it. */
public final class BuiltInFilters implements FilterLoader {
    private static final Pattern VENDOR_CLASS =
            Pattern.compile("((com\\.kingbase\\.flysync|com\\.continuent\\.tungsten)\\..*\\.)?[^.]+");

    private static final Map<String, String> OTHER_NAMES =
            Map.of("dropstatement", "dropstatementdata", "casemapping", "casetransform", "timedelay", "delay");

    private static final Map<String, Function<FilterContext, Filter>> FILTERS = Map.ofEntries(
            Map.entry("replicate", Replicate::new),
            Map.entry("replicatecolumns", ReplicateColumns::new),
            Map.entry("dropcolumn", DropColumn::new),
            Map.entry("datamark", DataMark::new),
            Map.entry("skipeventbyvalue", SkipEventByValue::new),
            Map.entry("skipeventbytype", SkipEventByType::new),
            Map.entry("dropstatementdata", DropStatementData::new),
            Map.entry("replacestatement", ReplaceStatement::new),
            Map.entry("rename", Rename::new),
            Map.entry("casetransform", CaseTransform::new),
            Map.entry("cascades", Cascades::new),
            Map.entry("delay", Delay::new),
            Map.entry("mask", Mask::new),
            Map.entry("zerodates", ZeroDates::new),
            Map.entry("nulcharacters", NulCharacters::new),
            Map.entry("where", BuiltInFilters::whereWithoutCamel));

    /** The built-in filter that the context asks for, if there is one of that name. */
    public static String wantedBy(FilterContext context) {
        String name = context.declaredClass()
                .map(type -> VENDOR_CLASS.matcher(type).matches() ? FilterNames.ofClass(type) : type)
                .orElse(FilterNames.canonical(context.name()));
        return OTHER_NAMES.getOrDefault(name, name);
    }

    @Override
    public Optional<Filter> load(String name, FilterContext context) {
        return Optional.ofNullable(FILTERS.get(wantedBy(context))).map(maker -> maker.apply(context));
    }

    @Override
    public Collection<String> names(FilterContext context) {
        return FILTERS.keySet();
    }

    @Override
    public boolean isBuiltIn() {
        return true;
    }

    private static Filter whereWithoutCamel(FilterContext context) {
        throw SpoorException.misconfigured(
                "The filter where needs Camel for its expression. Get its chain from FilterEndpoint.setup().");
    }
}
