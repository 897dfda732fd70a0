package dev.spoor.filter.script.view;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A mutable list whose first elements are made when they are asked for. */
public abstract class LazyList<E> extends AbstractList<E> implements RandomAccess {
    private static final Object[] NONE = {};

    /** Every element that the list has ever held: the first ones at their first places, then those that were added. */
    private @Nullable Object[] elements = NONE;

    /** For each place, the index of its element; null until the list is changed. */
    private int @Nullable [] order;

    private int known;
    private int size;

    LazyList(int size) {
        this.size = size;
        known = size;
    }

    abstract E make(int firstPlace);

    final boolean isRearranged() {
        return order != null;
    }

    @Override
    public final int size() {
        return size;
    }

    @Override
    @SuppressWarnings("unchecked") // Scripts can add anything, so whoever reads the list back checks each element.
    public final E get(int place) {
        Objects.checkIndex(place, size);
        int index = order == null ? place : order[place];
        if (elements.length == 0) {
            elements = new Object[known];
        }
        Object element = elements[index];
        if (element == null) {
            element = make(index);
            elements[index] = element;
        }
        return (E) element;
    }

    @Override
    public final E set(int place, E element) {
        E former = get(place);
        order()[place] = keep(element);
        return former;
    }

    @Override
    public final void add(int place, E element) {
        Objects.checkIndex(place, size + 1);
        int index = keep(element);
        int[] places = order();
        if (size == places.length) {
            places = Arrays.copyOf(places, 2 * size + 1);
            order = places;
        }
        System.arraycopy(places, place, places, place + 1, size++ - place);
        places[place] = index;
        modCount++;
    }

    @Override
    public final E remove(int place) {
        E former = get(place);
        int[] places = order();
        System.arraycopy(places, place + 1, places, place, --size - place);
        modCount++;
        return former;
    }

    @Override
    public final void clear() {
        keepPlaces(place -> false);
    }

    /** Removes the other elements in one pass. */
    final void keepPlaces(IntPredicate wanted) {
        int[] places = order();
        int kept = 0;
        for (int place = 0; place < size; place++) {
            if (wanted.test(place)) {
                places[kept++] = places[place];
            }
        }
        size = kept;
        modCount++;
    }

    private int keep(E element) {
        Objects.requireNonNull(element, "This list takes no null");
        if (known >= elements.length) {
            elements = Arrays.copyOf(elements, 2 * known + 1);
        }
        elements[known] = element;
        return known++;
    }

    private int[] order() {
        if (order == null) {
            order = new int[size];
            Arrays.setAll(order, place -> place);
        }
        return order;
    }
}
