package dev.spoor.source.dstime.iris.simulator;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sorted trees of values. A reference is a name followed by its subscripts. */
final class Globals {
    private static final Pattern CANONICAL_NUMBER = Pattern.compile("0|-?([1-9]\\d*|([1-9]\\d*)?\\.\\d*[1-9])");

    /** Numbers come first, by value. {@code 007} is a string. */
    static final Comparator<String> COLLATION = (one, other) -> {
        boolean number = isNumber(one);
        if (number != isNumber(other)) {
            return number ? -1 : 1;
        }
        return number ? new BigDecimal(one).compareTo(new BigDecimal(other)) : one.compareTo(other);
    };

    private final TreeMap<String, Globals> children = new TreeMap<>(COLLATION);
    private @Nullable Object value;

    @Nullable
    Object get(List<String> reference) {
        Globals node = find(reference);
        return node == null ? null : node.value;
    }

    /** Null removes the value, and leaves the nodes below it. */
    void set(List<String> reference, @Nullable Object newValue) {
        if (reference.isEmpty()) {
            value = newValue;
        } else if (reference.get(0).isEmpty()) {
            throw new SqlError(SqlError.FATAL, "<SUBSCRIPT>");
        } else {
            children.computeIfAbsent(reference.get(0), subscript -> new Globals())
                    .set(reference.subList(1, reference.size()), newValue);
            children.computeIfPresent(reference.get(0), (subscript, child) -> child.isEmpty() ? null : child);
        }
    }

    /** Removes a node with all below it. */
    void kill(List<String> reference) {
        Globals node = find(reference);
        if (node != null) {
            node.children.clear();
            set(reference, null);
        }
    }

    /** The subscript after the reference's last one. The empty string is both the start and the end. */
    String order(List<String> reference) {
        Globals parent = find(reference.subList(0, reference.size() - 1));
        String last = reference.get(reference.size() - 1);
        if (parent == null || parent.children.isEmpty()) {
            return "";
        }
        String next = last.isEmpty() ? parent.children.firstKey() : parent.children.higherKey(last);
        return next == null ? "" : next;
    }

    List<String> subscripts(List<String> reference) {
        Globals node = find(reference);
        return node == null ? List.of() : List.copyOf(node.children.keySet());
    }

    /** As $DATA: 1 for a value, plus 10 for nodes below. */
    int data(List<String> reference) {
        Globals node = find(reference);
        return node == null ? 0 : (node.value == null ? 0 : 1) + (node.children.isEmpty() ? 0 : 10);
    }

    private static boolean isNumber(String text) {
        return !text.isEmpty()
                && text.charAt(0) <= '9'
                && CANONICAL_NUMBER.matcher(text).matches();
    }

    private boolean isEmpty() {
        return value == null && children.isEmpty();
    }

    private @Nullable Globals find(List<String> reference) {
        Globals node = this;
        for (int depth = 0; node != null && depth < reference.size(); depth++) {
            if (reference.get(depth).isEmpty()) {
                throw new SqlError(SqlError.FATAL, "<SUBSCRIPT>");
            }
            node = node.children.get(reference.get(depth));
        }
        return node;
    }
}
