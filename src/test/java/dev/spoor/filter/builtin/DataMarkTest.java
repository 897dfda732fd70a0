package dev.spoor.filter.builtin;

import static dev.spoor.filter.Trial.KEYLESS;
import static dev.spoor.filter.Trial.ORDERS;
import static dev.spoor.filter.Trial.delete;
import static dev.spoor.filter.Trial.filters;
import static dev.spoor.filter.Trial.refusal;
import static dev.spoor.filter.Trial.table;
import static dev.spoor.filter.Trial.truncate;
import static dev.spoor.filter.Trial.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.change.Change;
import dev.spoor.change.Table;
import dev.spoor.filter.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataMarkTest {
    static final String TIME = "2026-03-04 05:06:07.08+00";

    @Test
    void eachChangeIsMarkedAndADeleteKeepsTheRow() {
        Trial trial = new Trial(filters("dataMarkFilter", "markignore=log"), ORDERS, KEYLESS);

        assertThat(trial.shapes())
                .containsExactly("public.orders(*id,status,note,mod_type,mod_time)", "public.log(status,note)");
        assertThat(trial.passEachKind())
                .map(change -> change.replace(TIME, "T"))
                .containsExactly(
                        "insert orders 1,paid,a,I,T EITHER",
                        "update orders 1,paid,b,U,T",
                        "delete orders 2,?,?,?,? EITHER",
                        "update orders 1,?,?,?,? > 2,paid,~,U,T",
                        "update orders 2,sent,?,U,T",
                        "update orders 2,?,?,D,T IF_PRESENT",
                        "MarkAll orders ?,?,?,D,T");
        assertThat(trial.copy(ORDERS, "1,a,b")).contains("insert orders 1,a,b,I," + TIME);
    }

    @Test
    void aKeyThatIsOnlySpeltAnewDeletesNoRow() {
        Table prices = table("public.price", "*amount numeric");

        assertThat(new Trial(filters("datamark", "markcolumn=modtype"), prices).pass(update(prices, "1.0", "1.00")))
                .containsExactly("update price 1.0,? > 1.00,U");
    }

    @Test
    void aKeylessRowIsFoundByItsOldValuesOrGetsAMarkerRow() {
        Change deleted = delete(KEYLESS, "a,b");

        assertThat(new Trial(filters("datamark"), KEYLESS).pass(deleted))
                .containsExactly("update log a,b,?,? > ?,?,D," + TIME + " IF_PRESENT");
        assertThat(new Trial(filters("datamark", "deltype=DI"), KEYLESS).pass(deleted))
                .containsExactly("insert log a,b,D," + TIME);
    }

    @Test
    void onlyTheListedKindsAreMarked() {
        Trial trial = new Trial(
                filters("datamark", "dmltype=insert", "markcolumn=modtype", "modtypename=op", "modtypeval=新,改,删"),
                ORDERS);

        assertThat(trial.shapes()).containsExactly("public.orders(*id,status,note,op)");
        assertThat(trial.passEachKind())
                .containsExactly(
                        "insert orders 1,paid,a,新",
                        "update orders 1,paid,b,?",
                        "update orders 1,?,?,? > 2,paid,~,?",
                        "update orders 2,sent,?,?",
                        "delete orders 2,?,?,?",
                        "Truncate orders");
        assertThat(trial.leaving().handling().keepsRows()).isFalse();
    }

    @Test
    void laterFiltersReshapeTheMarksToo() {
        Trial trial = new Trial(
                filters("datamark,replicatecolumns", "replicatecolumns.ignore=orders.note,orders.mod_time"), ORDERS);

        assertThat(trial.pass(delete(ORDERS, "1,a,b"), truncate(ORDERS)))
                .containsExactly("update orders 1,?,D IF_PRESENT", "MarkAll orders ?,?,D");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            deltype=DI          | Use deltype=DU
            markcolumn=modtime  | public.log has no key
            modtypename=status  | two columns named status
            modtypeval=I,U      | three different marks
            dmltype=upsert      | cannot be 'upsert'
            markdo=public.order | Did you mean public.orders?
            """)
    void whatCannotWorkIsRefused(String option, String message) {
        assertThat(refusal(filters("datamark", option), ORDERS, KEYLESS)).contains(message);
    }
}
