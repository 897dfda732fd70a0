package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.admin.Status;
import dev.spoor.scenario.Scenario.Step;
import dev.spoor.scenario.Scenario.Way;
import dev.spoor.testing.Database;
import dev.spoor.testing.Link;
import dev.spoor.testing.MySql;
import dev.spoor.testing.Replication;
import java.util.List;
import java.util.TimeZone;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Plays the files of src/test/resources/scenarios. -Dscenario=REGEX picks those whose name has a match. */
class ScenarioTest {
    private static final String EXPECTED_ROW = "--| ";
    private static final TimeZone USUAL_ZONE = TimeZone.getDefault();

    @AutoClose
    private Link link;

    private Database source;
    private Database target;
    private Replication replication;

    /** No value may depend on the JVM's zone, and this one has summer time and an odd offset. */
    @BeforeAll
    static void leaveUtc() {
        TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Chatham"));
    }

    @AfterAll
    static void comeBack() {
        TimeZone.setDefault(USUAL_ZONE);
    }

    static List<Scenario> scenarios() {
        return Scenario.all().stream()
                .filter(scenario -> Pattern.compile(System.getProperty("scenario", ""))
                        .matcher(scenario.toString())
                        .find())
                .toList();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("scenarios")
    void holds(Scenario scenario) {
        link = Link.between(scenario.servers().source(), scenario.servers().target());
        source = link.source();
        target = link.target();
        replication = link.replication();
        List<Step> steps = scenario.steps(source.name(), target.name());
        if (scenario.way() == Way.POLLED || scenario.way() == Way.POLLING) {
            replication.polling();
        }
        for (int index = 0; index < steps.size(); index++) {
            try {
                play(steps.get(index), scenario.way());
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError(
                        "%s, step %d (%s): %s"
                                .formatted(scenario, index + 1, steps.get(index).verb(), e.getMessage()),
                        e);
            }
        }
    }

    private void play(Step step, Way way) {
        switch (step.verb()) {
            case "servers", "ways" -> {}
            case "source-option" -> set(step, replication::sourceOption);
            case "sink-option" -> set(step, replication::sinkOption);
            case "steps" -> replication.steps(step.words().toArray(String[]::new));
            case "schema" -> createSchema(step, way);
            case "source" -> runOn(source, step);
            case "target" -> runOn(target, step);
            case "purge" -> ((MySql) source.server()).purgeBinlog();
            case "run" -> run(way);
            case "refresh" -> refresh(step);
            case "equal" -> requireEqual();
            case "stops" -> requireStop(step.words());
            case "equal-or-stops" -> requireEqualOrStop(step.words());
            case "expect" -> expect(step);
            default -> throw new IllegalArgumentException("There is no such step");
        }
    }

    private static void set(Step step, BiConsumer<String, String> option) {
        String[] nameAndValue = step.words().get(0).split("=", 2);
        option.accept(nameAndValue[0], nameAndValue[1]);
    }

    private void createSchema(Step step, Way way) {
        runOn(source, step);
        if (way == Way.PREPARED) {
            runOn(target, step);
        }
    }

    private static void runOn(Database database, Step step) {
        if (step.isFor(database.engine())) {
            database.sql(step.body());
        }
    }

    private void run(Way way) {
        if (way == Way.LIVE || way == Way.POLLING) {
            if (!replication.isStarted()) {
                replication.start();
            }
            replication.awaitEqual(source, target);
        } else if (way != Way.COPY) {
            replication.mustCatchUp();
        }
    }

    private void requireEqual() {
        if (replication.isStarted()) {
            replication.awaitEqual(source, target);
        } else {
            link.mustEndEqual();
        }
    }

    private void requireStop(List<String> words) {
        assertThat(replication.isStarted() ? replication.awaitStop() : replication.mustStop())
                .contains(words);
        replication.stop();
        assertThat(replication.mustStop()).as("the stop after a restart").contains(words);
    }

    private void requireEqualOrStop(List<String> words) {
        Status status = replication.isStarted() ? replication.awaitEqualOrStop(source, target) : replication.catchUp();
        if (status.state() == Status.State.FAILED) {
            assertThat(Replication.messageOf(status)).contains(words);
        } else {
            assertThat(source.differencesFrom(target)).isEmpty();
        }
    }

    private void expect(Step step) {
        if (!step.isFor(target.engine())) {
            return;
        }
        String body = step.body();
        assertThat(target.query(body.substring(0, body.lastIndexOf(';')))).isEqualTo(expectedIn(step));
    }

    private void refresh(Step step) {
        String output = String.join("\n", replication.refresh(step.words().toArray(String[]::new)));
        expectedIn(step).forEach(text -> assertThat(output).contains(text));
    }

    private static List<String> expectedIn(Step step) {
        return step.body()
                .lines()
                .filter(line -> line.startsWith(EXPECTED_ROW))
                .map(line -> line.substring(EXPECTED_ROW.length()))
                .toList();
    }
}
