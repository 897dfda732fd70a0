package dev.spoor.source.mysql.row;

import dev.spoor.mysql.Quote;
import dev.spoor.testing.Engine;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Columns of every type, each with a source of values that favours the edges. */
final class RandomValues {
    private static final String AS_IS = "concat(#)";
    private static final String UNFILLED = "concat(# + 0)";
    private static final String TEXT = "convert(# using utf8mb4)";
    private static final String BYTES = "concat('\\\\x', lower(hex(#)))";
    private static final String TRIMMED = "regexp_replace(concat(#), '[.]?0*$', '')";

    /**
     * A column.
     *
     * @param printed SQL for the text that Spoor must give, with # for the column. Of a float, a double of its value
     */
    record Kind(String type, String printed, Supplier<String> literal) {}

    private final Random random;
    private final List<Kind> kinds = new ArrayList<>();

    private RandomValues(long seed) {
        random = new Random(seed);
    }

    static List<Kind> of(Engine engine, long seed) {
        RandomValues values = new RandomValues(seed);
        values.addNumbers();
        values.addTimes();
        values.addStrings();
        if (engine == Engine.MARIADB) {
            values.addMariaDbsOwn();
        }
        values.add(
                "json",
                TEXT,
                engine == Engine.MYSQL ? () -> values.json(3) : () -> pick(values.random, "'[ 1.10 ]'", "'{}'"));
        return values.kinds;
    }

    /** Its text is PostgreSQL's, and not always MariaDB's. */
    static Kind inet6() {
        Random random = new Random(1);
        return new Kind(
                "inet6",
                AS_IS,
                () -> random.nextInt(4) == 0
                        ? pick(random, "'::'", "'::1'", "'::2'", "'1::'", "'::1.2.3.4'", "'::ffff:1.2.3.4'")
                        : "'"
                                + joined(8, i -> pick(random, "0", "0", "1", "ffff"))
                                        .replace(", ", ":") + "'");
    }

    private void add(String type, String printed, Supplier<String> literal) {
        kinds.add(new Kind(type, printed, literal));
    }

    private void addNumbers() {
        add("year", UNFILLED, () -> pick(random, "0", "1901", "2155", "" + random.nextInt(1901, 2156)));
        // A lax session stores the nearest value that the column has.
        for (String type : List.of("tinyint", "tinyint(1)", "smallint", "mediumint", "int", "bigint")) {
            for (String sign : List.of("", " unsigned", " zerofill")) {
                add(type + sign, UNFILLED, () -> pick(random, "", "-") + new BigInteger(random.nextInt(67), random));
            }
        }
        for (int i = 0; i < 14; i++) {
            int precision = i < 4 ? List.of(1, 9, 18, 65).get(i) : random.nextInt(1, 66);
            int scale = i % 3 == 0 ? Math.min(precision, 30) : random.nextInt(Math.min(precision, 30) + 1);
            add(
                    "decimal(" + precision + "," + scale + ")" + (i % 5 == 4 ? " zerofill" : ""),
                    UNFILLED,
                    () -> pick(random, "0", "-0") + digits(precision - scale) + "." + digits(scale));
        }
        for (String type : List.of("float", "double", "float(7,4)", "double(20,3)", "float zerofill")) {
            add(type, "# * 1e0", this::floating);
        }
        add("bit(1)", "elt(# + 1, 'f', 't')", () -> pick(random, "0", "1"));
        for (int size : List.of(2, 8, 9, 63, 64)) {
            add("bit(" + size + ")", "lpad(bin(#), " + size + ", '0')", () -> new BigInteger(size, random).toString());
        }
    }

    private void addTimes() {
        add("date", AS_IS, () -> "'" + day() + "'");
        for (int digits = 0; digits <= 6; digits++) {
            String printed = digits == 0 ? AS_IS : TRIMMED;
            int most = digits;
            add(
                    "time(" + digits + ")",
                    printed,
                    () -> "'" + pick(random, "", "-") + pick(random, "0:00:00", "838:59:59", clock(839)) + "."
                            + digits(most) + "0'");
            add("datetime(" + digits + ")", printed, () -> "'" + day() + " " + clock(24) + "." + digits(most) + "0'");
            add(
                    "timestamp(" + digits + ") null",
                    "concat(" + printed + ", if(year(#) > 0, '+00', ''))",
                    () -> random.nextInt(8) == 0
                            ? "0"
                            : "from_unixtime("
                                    + pick(random, "1", "2147483647", "" + random.nextInt(1, Integer.MAX_VALUE)) + "."
                                    + digits(most) + "0)");
        }
    }

    private void addStrings() {
        for (String type : List.of(
                "char(0)",
                "char(5)",
                "char(255)",
                "char(9) charset utf32",
                "char(200) charset ucs2",
                "char(90) charset gbk",
                "varchar(63)",
                "varchar(64)",
                "varchar(255) charset latin1",
                "varchar(256) charset latin1",
                "tinytext",
                "text charset utf16le",
                "mediumtext charset gb2312",
                "longtext")) {
            add(type, TEXT, () -> Quote.text(text()));
        }
        for (String type :
                List.of("binary(4)", "binary(255)", "varbinary(300)", "tinyblob", "blob", "mediumblob", "longblob")) {
            add(type, BYTES, () -> bytes(random.nextInt(random.nextBoolean() ? 5 : 400)));
        }
        add("enum('x,y','it''s','中','a\\\\b','🐫','')", TEXT, () -> "" + random.nextInt(7));
        add("enum('甲','乙') charset gbk", TEXT, () -> "" + random.nextInt(3));
        add("enum('a','b') charset binary", TEXT, () -> "" + random.nextInt(3));
        add("enum(" + joined(300, i -> "'e" + i + "'") + ")", TEXT, () -> "" + random.nextInt(301));
        add("set('','甲','乙') charset ucs2", TEXT, () -> "" + random.nextInt(8));
        for (int size : List.of(8, 9, 24, 33, 64)) {
            add("set(" + joined(size, i -> "'s" + i + "'") + ")", TEXT, () -> new BigInteger(size, random).toString());
        }
        add("point", BYTES, () -> "st_geomfromtext('point(" + random.nextInt(90) + " 1.5)', 4326)");
        add("geometry", BYTES, () -> "st_geomfromtext('polygon((0 0, 0 " + random.nextInt(1, 90) + ", 1 1, 0 0))')");
        add("geometrycollection", BYTES, () -> "st_geomfromtext('geometrycollection(point(1 2))')");
        add("varchar(3) charset latin2", TEXT, () -> "'Łó'");
    }

    private void addMariaDbsOwn() {
        add("uuid", AS_IS, () -> pick(random, "uuid()", bytes(16)));
        add("inet4", AS_IS, () -> bytes(4));
        for (String type :
                List.of("text compressed", "varchar(255) compressed charset latin1", "varchar(300) compressed")) {
            add(type, TEXT, () -> Quote.text(text().repeat(random.nextInt(40))));
        }
        add("blob compressed", BYTES, () -> "repeat(" + bytes(3) + ", " + random.nextInt(200) + ")");
    }

    private String json(int depth) {
        return switch (random.nextInt(depth == 3 ? 2 : depth == 0 ? 3 : 0, depth == 3 ? 5 : 12)) {
            case 0, 2 ->
                "json_object(" + joined(random.nextInt(5), i -> Quote.text(text()) + ", " + json(depth - 1)) + ")";
            case 1, 3 -> "json_array(" + joined(depth == 0 ? 0 : random.nextInt(9), i -> json(depth - 1)) + ")";
            case 4 ->
                depth == 3
                        ? "json_array(repeat('x', 66000), 70000, -70000, 1, " + json(2) + ")"
                        : pick(random, "true", "false", "null");
            case 5 -> pick(random, "", "-") + new BigInteger(random.nextInt(65), random);
            case 6, 7 -> floating();
            case 8 -> pick(random, "0", "-1") + digits(20) + "." + digits(20);
            case 9 -> Quote.text(text());
            case 10 -> pick(random, bytes(random.nextInt(130)), "cast(" + random.nextInt(70_000) + " as unsigned)");
            default ->
                pick(
                        random,
                        "date'2024-02-29'",
                        "time'" + pick(random, "", "-") + clock(838) + "." + digits(6) + "'",
                        "timestamp'0001-12-31 " + clock(24) + "." + digits(6) + "'");
        };
    }

    private String floating() {
        double any = Double.longBitsToDouble(random.nextLong());
        return pick(
                random,
                pick(
                        random,
                        "0e0",
                        "-0e0",
                        "5e-324",
                        "-1e-300",
                        "2e23",
                        "1e23",
                        "1e15",
                        "1e-15",
                        "1.7976931348623157e308"),
                random.nextInt(1, 1000) + "e" + random.nextInt(-22, 20),
                "0." + digits(18) + "1e" + random.nextInt(-20, 20),
                Double.isFinite(any) && String.valueOf(any).contains("E") ? String.valueOf(any) : "1e0");
    }

    private String day() {
        return pick(
                random,
                pick(random, "0000-00-00", "9999-12-31", "2024-02-30", "1582-10-10"),
                "%04d-%02d-%02d".formatted(random.nextInt(10_000), random.nextInt(13), random.nextInt(32)));
    }

    private String clock(int hours) {
        return "%02d:%02d:%02d".formatted(random.nextInt(hours), random.nextInt(60), random.nextInt(60));
    }

    private String digits(int most) {
        return IntStream.range(0, random.nextBoolean() ? most : random.nextInt(most + 1))
                .mapToObj(i -> pick(random, "0", "9", "" + random.nextInt(10)))
                .collect(Collectors.joining());
    }

    private String text() {
        return IntStream.range(0, random.nextInt(8))
                .mapToObj(i -> pick(
                        random, "a", " ", "é", "€", "数", "🐫", "\0", "\\", "'", "\"", "\n", "\b", "\037", "\177", "/"))
                .collect(Collectors.joining());
    }

    private String bytes(int size) {
        byte[] bytes = new byte[size];
        for (int i = 0; i < size; i++) {
            bytes[i] = (byte) (random.nextInt(3) == 0 ? 0 : random.nextInt());
        }
        return "x'" + HexFormat.of().formatHex(bytes) + "'";
    }

    static String joined(int count, IntFunction<String> each) {
        return IntStream.range(0, count).mapToObj(each).collect(Collectors.joining(", "));
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
