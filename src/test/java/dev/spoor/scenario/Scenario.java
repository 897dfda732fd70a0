package dev.spoor.scenario;

import dev.spoor.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A file of src/test/resources/scenarios, to be played in one way and at one size. The README there has the format.
 *
 * @param size what stands for $N
 */
record Scenario(String name, String text, Way way, int size) {
    /** Enough changes to one table for the sink to write them as a set. */
    static final int BULK = 40;

    private static final Path FOLDER = Path.of("src", "test", "resources", "scenarios");

    enum Way {
        COPY,
        CREATED,
        PREPARED,
        LIVE,
        POLLED,
        POLLING
    }

    record Step(String verb, List<String> words, String body) {
        static Step parse(String text) {
            String[] headAndBody = text.split("\n", 2);
            List<String> head = List.of(headAndBody[0].strip().split(" +", -1));
            return new Step(head.get(0), head.subList(1, head.size()), headAndBody[1]);
        }
    }

    static List<Scenario> all() {
        return Unchecked.get(() -> {
            try (Stream<Path> files = Files.walk(FOLDER)) {
                return files.filter(file -> file.toString().endsWith(".sql"))
                        .sorted()
                        .flatMap(Scenario::variantsOf)
                        .toList();
            }
        });
    }

    List<Step> steps(String source, String target) {
        return stepsOf(text.replace("$N", String.valueOf(size))
                .replace("$SOURCE", source)
                .replace("$TARGET", target));
    }

    @Override
    public String toString() {
        return name + ", " + way.name().toLowerCase(Locale.ROOT) + (size == BULK ? ", in bulk" : "");
    }

    private static Stream<Scenario> variantsOf(Path file) {
        String name = FOLDER.relativize(file).toString();
        String text = Unchecked.get(() -> Files.readString(file));
        return waysOf(text).flatMap(way -> sizesOf(text, way).map(size -> new Scenario(name, text, way, size)));
    }

    private static Stream<Way> waysOf(String text) {
        return stepsOf(text).stream()
                .filter(step -> step.verb().equals("ways"))
                .findFirst()
                .map(step -> step.words().stream().map(word -> Way.valueOf(word.toUpperCase(Locale.ROOT))))
                .orElseGet(() -> Stream.of(Way.COPY, Way.CREATED, Way.PREPARED));
    }

    private static Stream<Integer> sizesOf(String text, Way way) {
        if (!text.contains("$N")) {
            return Stream.of(1);
        }
        return way == Way.CREATED || way == Way.PREPARED ? Stream.of(1, BULK) : Stream.of(BULK);
    }

    private static List<Step> stepsOf(String text) {
        return Arrays.stream(("\n" + text).split("(?m)^--> "))
                .skip(1)
                .map(Step::parse)
                .toList();
    }
}
