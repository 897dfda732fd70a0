package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spoor.admin.Status;
import dev.spoor.change.SpoorException;
import dev.spoor.testing.Replication;
import java.util.function.Consumer;
import org.apache.camel.model.RouteDefinition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is wrong with an exit is found before anything is made on either side. */
class ExitRefusalsTest extends TwoDatabases {
    private static final String FIRST = "out result int, out returnMsg text";

    @BeforeEach
    void createTable() {
        source.sql("create table t(id int primary key, v text, g int generated always as (id) stored)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a int                                    | wrong signature
            out returnMsg text, out result int       | wrong signature
            result int, out returnMsg text           | wrong signature
            out a$id int, out a$v text               | wrong signature
            FIRST, a$v anyelement                    | one plain type
            FIRST, int                               | has no name
            FIRST, id int                            | no value for the parameter id
            FIRST, a$nothing int                     | a$nothing names no column of public.t. Name one of id, v, g
            FIRST, d$nothing int                     | d$nothing names no column
            FIRST, k$v text                          | no key column
            FIRST, b$v text                          | REPLICA IDENTITY FULL
            FIRST, a$g int                           | generated
            FIRST, inout a$v text                    | Make it IN
            FIRST, s$what text                       | s$entry
            FIRST, j$what text                       | ENTTYP
            """)
    void aWrongParameter(String parameters, String words) {
        createProcedure(parameters.replace("FIRST", FIRST));

        assertRefused("cdc-exit:procedure:p", words);
    }

    @ParameterizedTest
    @ValueSource(strings = {"p", "nowhere.p", "a.b.c", "p();drop table t"})
    void aMissingProcedure(String name) {
        assertRefused("cdc-exit:procedure:" + name, "no procedure or function " + name);
    }

    @Test
    void twoProceduresOfOneName() {
        createProcedure(FIRST);
        createProcedure(FIRST + ", a$id int");

        assertRefused("cdc-exit:procedure:p", "several");
    }

    @Test
    void aPatternThatMatchesNoTable() {
        createProcedure(FIRST);

        assertRefused("cdc-exit:procedure:p?tables=t,typo", "typo, which matches no table");
    }

    @Test
    void oldValuesAreNotAskedForWhereThereAreNone() {
        createProcedure(FIRST + ", b$v text");

        assertThat(replication.steps("cdc-exit:procedure:p?events=afterInsert").check())
                .isEmpty();
    }

    @Test
    void theUserIsNullAndStopsNothing() {
        createProcedure(FIRST + ", j$USER text, b$id int");
        replication.steps("cdc-exit:procedure:p");

        assertThat(replication.check()).singleElement().satisfies(finding -> {
            assertThat(finding.note()).isTrue();
            assertThat(finding.problem()).contains("j$USER", "NULL");
        });
        assertEqualAfterCatchingUp();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cdc-exit:trigger:p                       | is no exit
            cdc-exit:procedure:p?events=onInsert     | beforeInsert or afterInsert
            cdc-exit:procedure:p?event=afterInsert   | no option event
            cdc-exit:procedure:p?replace=yes         | false or true
            cdc-exit:procedure:p?level=subscription  | only a Java exit
            cdc-exit:bean:nothing                    | no bean nothing
            """)
    void aWrongOption(String uri, String words) {
        assertThatThrownBy(() -> replication.steps(uri).start()).hasStackTraceContaining(words);
    }

    @Test
    void anExitNeedsJustOneSinkAfterIt() {
        String exit = "cdc-exit:procedure:p";
        String second = "cdc-jdbc:second?url=" + target.url();

        assertThat(stopOf(route -> route.to(Replication.to(target)).to(exit))).contains(exit, "has none");
        assertThat(stopOf(route -> route.to(exit).multicast().to(Replication.to(target), second)))
                .contains("has several");
    }

    @Test
    void anExitCannotBeUnderACondition() {
        createProcedure(FIRST);

        assertThat(stopOf(route -> route.filter(exchange -> false)
                        .to("cdc-exit:procedure:p")
                        .end()
                        .to(Replication.to(target))))
                .contains("cannot be under a condition");
    }

    private String stopOf(Consumer<RouteDefinition> steps) {
        try (Replication other = Replication.of(route -> steps.accept(route.from(Replication.from(source))))) {
            return other.mustStop();
        }
    }

    private void createProcedure(String parameters) {
        target.sql("create procedure p(" + parameters + ") language plpgsql as $$ begin end $$");
    }

    private void assertRefused(String uri, String words) {
        replication.steps(uri);

        assertThat(replication.check()).anyMatch(finding -> finding.toString().contains(words));
        Status status = replication.catchUp();
        assertThat(Replication.messageOf(status)).contains(words);
        assertThat(status.error().kind()).isEqualTo(SpoorException.Kind.MISCONFIGURED);
        assertThat(source.slots()).isEmpty();
        assertThat(target.holds("to_regclass('t') is null")).isTrue();
    }
}
