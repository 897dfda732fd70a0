package dev.spoor.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A fenced block of the README or of a page under docs/. */
record Block(Path page, long line, String language, String text) {
    private static final Pattern FENCED = Pattern.compile("(?ms)^( *)```(\\S*)\\n(.*?)^ *```$");

    static List<Path> pages() {
        return Unchecked.get(() -> {
            try (Stream<Path> docs = Files.list(Path.of("docs"))) {
                return Stream.concat(Stream.of(Path.of("README.md")), docs.sorted())
                        .filter(file -> file.toString().endsWith(".md"))
                        .toList();
            }
        });
    }

    static List<Block> allOf(Path page) {
        String text = Unchecked.get(() -> Files.readString(page));
        return FENCED.matcher(text)
                .results()
                .map(found -> new Block(
                        page,
                        text.substring(0, found.start(3)).lines().count(),
                        found.group(2),
                        found.group(3).indent(-found.group(1).length())))
                .toList();
    }

    static Block of(FromDocs wanted) {
        Path page = Path.of(wanted.page().equals("README") ? "" : "docs", wanted.page() + ".md");
        List<Block> found = allOf(page).stream()
                .filter(block -> block.text.contains(wanted.with()))
                .toList();
        assertThat(found).as("the blocks of %s with '%s'", page, wanted.with()).hasSize(1);
        return found.get(0);
    }

    @Override
    public String toString() {
        return page + ":" + line;
    }
}
