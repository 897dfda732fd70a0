package dev.spoor.source.mysql.statement;

/** A table, a view or a routine, in the letter case that the statement has. */
public record Name(String database, String name) {
    @Override
    public String toString() {
        return database + "." + name;
    }
}
