package dev.spoor.filter.builtin;

import static dev.spoor.filter.Trial.KEYLESS;
import static dev.spoor.filter.Trial.ORDERS;
import static dev.spoor.filter.Trial.filters;
import static dev.spoor.filter.Trial.insert;
import static dev.spoor.filter.Trial.refusal;
import static dev.spoor.filter.Trial.table;
import static dev.spoor.filter.Trial.truncate;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.change.Table;
import dev.spoor.filter.FilterChain;
import dev.spoor.filter.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplicateTest {
    static final Table SALES = table("sales.tmp_1", "*id integer");

    @TempDir
    Path home;

    @Test
    void aTableGoesWithAllItsChangesOrStaysWithThem() {
        Trial ignoring = new Trial(filters("replicate", "ignore=public.orders"), ORDERS, KEYLESS);
        Trial passing = new Trial(filters("replicate", "do=public.orders"), ORDERS, KEYLESS);

        assertThat(ignoring.passEachKind()).isEmpty();
        assertThat(ignoring.copy(ORDERS, "1,a,b")).isEmpty();
        assertThat(passing.passEachKind()).hasSize(6);
        assertThat(passing.copy(ORDERS, "1,a,b"))
                .containsExactly("RefreshBegin orders", "insert orders 1,a,b", "RefreshEnd orders");
        assertThat(passing.pass(insert(KEYLESS, "a,b"), truncate(ORDERS), insert(KEYLESS, "a,b")))
                .containsExactly("Truncate orders");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            do=public.*         | ignore=*.log       | orders
            do=sales            | ignore=            | tmp_1
            do=                 | ignore=tmp_?       | orders log
            do=public.LOG, sales.*, | ignore=        | log tmp_1
            """)
    void ignoreBeatsDoAndABareNameIsFirstASchema(String wanted, String ignored, String left) {
        FilterChain chain = filters("replicate", wanted, ignored).prepare();

        assertThat(chain.tables(List.of(ORDERS, KEYLESS, SALES)))
                .extracting(Table::name)
                .containsExactly(left.split(" ", -1));
    }

    @Test
    void theListsMayBeFiles() throws IOException {
        Files.writeString(home.resolve("t.do"), "\uFEFF# ours\r\npublic.*\r\n\r\n");
        Files.writeString(home.resolve("t.ignore"), "public.log, # noise");

        assertThat(new Trial(filters("replicate", "filePrefix=t").home(home), ORDERS, KEYLESS, SALES).shapes())
                .containsExactly("public.orders(*id,status,note)");
        assertThat(refusal(filters("replicate", "filePrefix=u").home(home))).contains("u.do", "u.ignore");
    }

    @Test
    void aRuleMustMatchUnlessTheRulesAreShared() {
        assertThat(refusal(filters("replicate", "ignore=public.order"), ORDERS, KEYLESS))
                .contains("Did you mean public.orders?", "sharedRules=true");
        assertThat(refusal(filters("replicate"), ORDERS)).contains("names no table");
        assertThat(new Trial(filters("replicate", "ignore=hr.pay", "sharedRules=true"), ORDERS).shapes())
                .hasSize(1);
    }
}
