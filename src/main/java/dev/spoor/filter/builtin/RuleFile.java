package dev.spoor.filter.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.spoor.change.SpoorException;
import dev.spoor.filter.Nearest;
import dev.spoor.text.FilesRead;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/** A file of rules as people save them: with comments, trailing commas, a byte order mark and CRLF. */
final class RuleFile {
    static final String OPTION = "definitionsFile";

    /** A number sign starts a comment unless it is in quotes or inside a name. */
    private static final Pattern QUOTED_OR_COMMENT = Pattern.compile("(\"[^\"]*\")|(?:^|\\s|(?<=,-))#.*");

    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_YAML_COMMENTS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private static final CSVFormat CSV =
            CSVFormat.DEFAULT.builder().setIgnoreSurroundingSpaces(true).get();

    private final Options options;
    private final String path;
    private final String text;

    /** One line that is neither blank nor only a comment, without its comment. */
    record Line(int number, String text) {}

    private RuleFile(Options options, String path, URL location) {
        this.options = options;
        this.path = path;
        try (InputStream in = location.openStream()) {
            text = UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(in.readAllBytes()))
                    .toString()
                    .replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException failure) {
            throw wrong("It is not UTF-8 text. Save it as UTF-8.");
        } catch (IOException failure) {
            throw wrong("It cannot be read (" + failure + ").");
        }
    }

    /** The file that the option {@value #OPTION} names. */
    static RuleFile of(Options options, String example) {
        String path = options.required(OPTION, "processors/" + example);
        return find(options, path)
                .orElseThrow(() -> options.wrong("There is no file " + path + ", in the home "
                        + options.context().home() + " or on the class path. Mend " + OPTION + "."));
    }

    /** Looks in the home, in its folder of processors, and on the class path. */
    static Optional<RuleFile> find(Options options, String path) {
        Path home = options.context().home();
        List<Path> places =
                List.of(home.resolve(path), home.resolve("processors").resolve(path));
        places.forEach(FilesRead::note);
        return places.stream()
                .filter(Files::isRegularFile)
                .findFirst()
                .map(RuleFile::urlOf)
                .or(() -> Optional.ofNullable(options.context().classLoader().getResource(path)))
                .map(location -> new RuleFile(options, path, location));
    }

    /** Fails on a name that an object has twice, since one of the two rules would be lost. */
    JsonNode json() {
        return parse(JSON.reader().with(StreamReadFeature.STRICT_DUPLICATE_DETECTION));
    }

    JsonNode jsonWhereTheLastDuplicateWins() {
        return parse(JSON.reader());
    }

    List<Line> lines() {
        List<String> all = text.lines().toList();
        return IntStream.range(0, all.size())
                .mapToObj(i -> new Line(
                        i + 1,
                        QUOTED_OR_COMMENT.matcher(all.get(i)).replaceAll("$1").strip()))
                .filter(line -> !line.text().matches("[,\\s]*"))
                .toList();
    }

    /** The line's comma-separated values, without empty ones at its end. */
    List<String> cells(Line line) {
        try (CSVParser parser = CSVParser.parse(line.text().replaceFirst("[,\\s]+$", ""), CSV)) {
            return parser.getRecords().get(0).toList();
        } catch (IOException | UncheckedIOException failure) {
            throw wrong(line, "Its quotes do not pair up. Put them around a whole name.");
        }
    }

    /** The entries of an array. */
    List<JsonNode> array(JsonNode node, String example) {
        if (!node.isArray()) {
            throw expected(example, node);
        }
        return node.valueStream().toList();
    }

    /** The members of an object, whatever their names. */
    Set<Map.Entry<String, JsonNode>> members(JsonNode node, String example) {
        if (!node.isObject()) {
            throw expected(example, node);
        }
        return node.properties();
    }

    /** Fails unless the node is an object with no other members than these. */
    void requireOnly(JsonNode node, String... known) {
        for (Map.Entry<String, JsonNode> member : members(node, "an object with " + String.join(", ", known))) {
            if (!List.of(known).contains(member.getKey())) {
                throw wrong("There is no field \"" + member.getKey() + "\"."
                        + Nearest.hint(member.getKey(), List.of(known)));
            }
        }
    }

    /** The text of a member that must be there. */
    String text(JsonNode object, String name) {
        if (!object.hasNonNull(name)) {
            throw wrong("A rule lacks \"" + name + "\". Add it.");
        }
        return text(object.get(name));
    }

    /** A text, or a number with all its digits. */
    String text(JsonNode node) {
        if (!node.isValueNode() || node.isNull()) {
            throw expected("a text in quotes", node);
        }
        return node.asText();
    }

    SpoorException wrong(String problem) {
        return options.wrong(path + ": " + problem);
    }

    SpoorException wrong(Line line, String problem) {
        return options.wrong(path + ":" + line.number() + ": " + problem);
    }

    /** A file that was cut to nothing must not switch a filter off. */
    <T> List<T> requireAny(List<T> rules) {
        if (rules.isEmpty()) {
            throw wrong("It holds no rule. Write one, or take the filter out of the route.");
        }
        return rules;
    }

    private JsonNode parse(ObjectReader reader) {
        try {
            return reader.readTree(text);
        } catch (JsonProcessingException failure) {
            int line = failure.getLocation() == null ? 1 : failure.getLocation().getLineNr();
            String cause = failure.getOriginalMessage()
                    .replaceFirst("(?s)(: enable `|\\s*\\((start marker|for \\w+ starting|bound as)).*", "");
            throw wrong(new Line(line, ""), "This is no JSON: " + cause + ". Mend that line.");
        }
    }

    private SpoorException expected(String example, JsonNode found) {
        String kind = found.isMissingNode()
                ? "nothing"
                : "a JSON " + found.getNodeType().name().toLowerCase(Locale.ROOT);
        return wrong("It has " + kind + " where " + example + " belongs. Write that.");
    }

    private static URL urlOf(Path file) {
        try {
            return file.toUri().toURL();
        } catch (MalformedURLException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }
}
