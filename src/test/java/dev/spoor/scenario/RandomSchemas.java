package dev.spoor.scenario;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes random DDL and rows for a few tables, in SQL that PostgreSQL and MySQL share where it can. */
final class RandomSchemas {
    private static final List<String> NAMES = List.of("a", "b", "c", "d", "e", "f");
    private static final List<String> TYPES = List.of("int", "varchar(12)", "numeric(9,2)");

    private final Random random;
    private final boolean postgres;

    /** By table and by column, the types. */
    private final Map<String, Map<String, String>> tables = new TreeMap<>();

    private int counter;

    RandomSchemas(Random random, boolean postgres) {
        this.random = random;
        this.postgres = postgres;
    }

    String next() {
        if (tables.size() < 2) {
            String name = "t" + ++counter;
            tables.put(name, new TreeMap<>(Map.of("a", "int")));
            return "create table " + name + "(id int primary key, a int)";
        }
        String table = pick(tables.keySet());
        Map<String, String> columns = requireNonNull(tables.get(table));
        return random.nextInt(3) == 0 ? alter(table, columns) : write(table, columns);
    }

    private String write(String table, Map<String, String> columns) {
        int id = ++counter;
        return switch (columns.isEmpty() ? 0 : random.nextInt(5)) {
            case 0 -> "insert into " + table + "(id) values (" + id + ")";
            case 1 -> "delete from " + table + " where id % 7 = " + random.nextInt(7);
            case 2 -> "update " + table + " set " + pick(columns.keySet()) + " = " + id + " where id % 2 = " + id % 2;
            default ->
                "insert into " + table + "(id, " + String.join(", ", columns.keySet()) + ") values (" + id
                        + columns.keySet().stream()
                                .map(column -> ", " + random.nextInt(100))
                                .collect(Collectors.joining())
                        + ")";
        };
    }

    private String alter(String table, Map<String, String> columns) {
        String alter = "alter table " + table;
        List<String> free =
                NAMES.stream().filter(name -> !columns.containsKey(name)).toList();
        int kind = columns.isEmpty() ? 0 : free.isEmpty() ? 3 : random.nextInt(8);
        String column = kind < 3 ? pick(free) : pick(columns.keySet());
        if (kind < 3) {
            columns.put(column, pick(TYPES));
            return alter + " add " + column + " " + columns.get(column)
                    + List.of(
                                    "",
                                    " default " + random.nextInt(100),
                                    " default 5",
                                    postgres ? " default (random() * 99)::int" : "")
                            .get(random.nextInt(4));
        }
        if (kind == 3) {
            columns.remove(column);
            return alter + " drop column " + column;
        }
        if (kind <= 5) {
            String name = pick(free);
            columns.put(name, requireNonNull(columns.remove(column)));
            return alter + " rename column " + column + " to " + name;
        }
        if (kind == 6) {
            String type = requireNonNull(columns.get(column)).startsWith("varchar")
                    ? "varchar(" + (20 + counter++) + ")"
                    : "numeric(12,2)";
            columns.put(column, type);
            return postgres
                    ? alter + " alter " + column + " type " + type
                    : alter + " modify " + column + " " + type + (random.nextBoolean() ? " first" : "");
        }
        String name = "t" + ++counter;
        tables.put(name, requireNonNull(tables.remove(table)));
        return alter + " rename to " + name;
    }

    private String pick(Collection<String> from) {
        return List.copyOf(from).get(random.nextInt(from.size()));
    }
}
