package dev.spoor.filter.derive;

import dev.spoor.change.Journal;
import dev.spoor.change.Row;
import dev.spoor.change.Table;
import dev.spoor.filter.builtin.Options;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One of IIDR's journal control fields. */
final class JournalField implements Formula, Formula.Bound {
    private final Journal.Field field;

    /** The name may have IIDR's {@code &} before it. */
    JournalField(String name, Options options) {
        Journal.Field named = Journal.Field.named(Strings.CS.removeStart(name, "&"));
        if (named == null) {
            throw options.wrong(Arrays.stream(Journal.Field.values())
                    .filter(Journal.Field::isLogged)
                    .map(Journal.Field::name)
                    .collect(Collectors.joining(", ", "There is no journal field " + name + ". Write one of ", ".")));
        }
        field = named;
        if (!field.isLogged()) {
            LoggerFactory.getLogger(JournalField.class)
                    .warn("filter {}: The log does not have {}, so it is always NULL.", options.filter(), this);
        }
    }

    @Override
    public Bound on(Table table) {
        return this;
    }

    @Override
    public boolean isRepeatable() {
        return field == Journal.Field.LIBRARY || field == Journal.Field.OBJECT;
    }

    @Override
    public int[] inputs() {
        return new int[0];
    }

    @Override
    public @Nullable Object valueOf(Row image, Journal journal, boolean old) {
        String value = journal.get(field);
        return old && field == Journal.Field.ENTTYP && "UP".equals(value) ? "UB" : value;
    }

    @Override
    public String toString() {
        return "&" + field;
    }
}
