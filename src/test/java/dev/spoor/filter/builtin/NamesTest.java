package dev.spoor.filter.builtin;

import static dev.spoor.filter.Trial.KEYLESS;
import static dev.spoor.filter.Trial.ORDERS;
import static dev.spoor.filter.Trial.filters;
import static dev.spoor.filter.Trial.refusal;
import static dev.spoor.filter.Trial.table;
import static dev.spoor.filter.Trial.withRules;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.change.Table;
import dev.spoor.filter.FilterSetup;
import dev.spoor.filter.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NamesTest {
    @TempDir
    Path home;

    @Test
    void everyKindOfChangeFollowsTheNewName() {
        for (FilterSetup setup :
                List.of(filters("casetransform"), withRules(home, "rename", "public,orders,*,-,ORDERS,-"))) {
            Trial trial = new Trial(setup, ORDERS);

            assertThat(trial.passEachKind())
                    .containsExactly(
                            "insert ORDERS 1,paid,a",
                            "update ORDERS 1,paid,b",
                            "update ORDERS 1,?,? > 2,paid,~",
                            "update ORDERS 2,sent,?",
                            "delete ORDERS 2,?,?",
                            "Truncate ORDERS");
            assertThat(trial.copy(ORDERS, "1,a,b"))
                    .containsExactly("RefreshBegin ORDERS", "insert ORDERS 1,a,b", "RefreshEnd ORDERS");
            assertThat(trial.leaving().id()).isEqualTo(ORDERS.id());
            assertThat(trial.leaving().inDefaultSchema()).isTrue();
        }
    }

    @Test
    void theMostSpecificRuleWinsWhereverItStands() {
        Trial trial = new Trial(withRules(home, "rename", """
                *,*,note,-,-,any_note
                *,orders,note,-,-,table_note
                *,*,status,-,-,any_status
                public,*,status,-,-,schema_status
                public,orders,status,moves,nothing,own_status
                *,orders,*,-,any_orders,-
                public,orders,*,-,sales,-
                public,*,*,shop,-,-
                """), ORDERS, KEYLESS);

        assertThat(trial.shapes())
                .containsExactly("shop.sales(*id,own_status,table_note)", "shop.log(schema_status,any_note)");
        assertThat(trial.leaving().inDefaultSchema()).isFalse();
    }

    @Test
    void twoColumnsCannotGetOneName() {
        assertThat(refusal(withRules(home, "rename", "*,*,note,-,-,status"), ORDERS))
                .contains("status and note", "both be named");
        assertThat(refusal(filters("casetransform"), table("public.t", "a text", "A text")))
                .contains("both be named A");
        assertThat(refusal(withRules(home, "rename", "*,*,note,-,-,a\n*,*,note,-,-,b"), ORDERS))
                .contains("rules:2:");
    }

    @Test
    void lowerCaseCoversSchemaTableAndColumns() {
        assertThat(new Trial(filters("casetransform", "toUpperCase=FALSE"), table("HR.Title", "*ID integer")).shapes())
                .containsExactly("hr.title(*id)");
    }

    @Test
    void aGeneratedColumnIsMadeFromTheNewNames() {
        Table made = table(
                "public.t",
                "lower text",
                "text text",
                "Mixed text",
                "g text = lower(((lower || 'lower'::text) || text) || \"Mixed\")");
        Trial trial = new Trial(
                withRules(home, "rename", "*,*,lower,-,-,user\n*,*,text,-,-,Body\n*,*,Mixed,-,-,plain"), made);

        assertThat(trial.leaving().columns().get(3).generatedAs())
                .isEqualTo("lower(((\"user\" || 'lower'::text) || \"Body\") || plain)");
    }
}
