package dev.spoor.filter.script.view;

/** A named note on an event or on a part of it. */
public final class ReplOption {
    private final String name;
    private final String value;

    public ReplOption(String name, String value) {
        this.name = name;
        this.value = value;
    }

    public String getOptionName() {
        return name;
    }

    public String getOptionValue() {
        return value;
    }

    @Override
    public String toString() {
        return name + "=" + value;
    }
}
