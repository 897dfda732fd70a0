package dev.spoor.filter.builtin;

import static dev.spoor.filter.Trial.KEYLESS;
import static dev.spoor.filter.Trial.ORDERS;
import static dev.spoor.filter.Trial.delete;
import static dev.spoor.filter.Trial.filters;
import static dev.spoor.filter.Trial.insert;
import static dev.spoor.filter.Trial.refusal;
import static dev.spoor.filter.Trial.table;
import static dev.spoor.filter.Trial.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.change.Column;
import dev.spoor.change.Table;
import dev.spoor.filter.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaskTest {
    @Test
    void valuesAreMaskedInEveryImageAndNullAndAbsentStay() {
        Trial trial = new Trial(filters("mask", "columns=public.orders.note", "with=constant", "value=x"), ORDERS);

        assertThat(trial.passEachKind())
                .containsExactly(
                        "insert orders 1,paid,x",
                        "update orders 1,paid,x",
                        "update orders 1,?,? > 2,paid,~",
                        "update orders 2,sent,?",
                        "delete orders 2,?,?",
                        "Truncate orders");
        assertThat(trial.pass(update(ORDERS, "1,a,old", "1,a,new"), delete(ORDERS, "1,a,new")))
                .containsExactly("update orders 1,a,x > 1,a,x", "delete orders 1,a,x");
        assertThat(trial.copy(ORDERS, "1,a,b")).contains("insert orders 1,a,x");
    }

    @Test
    void aHashIsHmacSha256() {
        // Test case 2 of RFC 4231.
        Trial trial = new Trial(filters("mask", "columns=log.note", "with=hash", "key=Jefe"), KEYLESS);

        assertThat(trial.pass(insert(KEYLESS, "a,what do ya want for nothing?")))
                .containsExactly("insert log a,5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
        assertThat(trial.leaving().handling().toString()).doesNotContain("Jefe");
    }

    @Test
    void equalValuesHashAlikeWhateverTheirType() {
        Table numbers = table("public.n", "*a integer", "b numeric", "c character(6)", "d text", "e double");
        Table dates = table("public.d", "a date", "b timestamp", "c timestamptz");
        Trial trial = new Trial(filters("mask", "columns=*.*", "with=hash", "key=k"), numbers, dates);

        assertThat(trial.pass(
                        insert(numbers, "100,100.00,100   ,100,1e+02"),
                        insert(dates, "2026-01-01,2026-01-01 00:00:00,2026-01-01 00:00:00+00")))
                .hasSize(2)
                .allMatch(change -> change.matches("insert . (\\p{XDigit}{64})(,\\1)+"));
        assertThat(trial.leaving().columns())
                .allMatch(column -> column.type().declaration().equals("text"));
        assertThat(trial.leaving().constraints()).isEqualTo(numbers.constraints());
    }

    @ParameterizedTest
    @CsvSource({"13812345678, 13******678", "张三丰😀好人啊, 张三**好人啊", "12345, *****", "'', ''"})
    void aPartialMaskNeverShowsAWholeValue(String value, String masked) {
        Trial trial =
                new Trial(filters("mask", "columns=log.note", "with=partial", "keepFirst=2", "keepLast=3"), KEYLESS);

        assertThat(trial.pass(insert(KEYLESS, "a," + value))).containsExactly("insert log a," + masked);
    }

    @ParameterizedTest
    @CsvSource({
        "integer, with=null, value=, integer, true",
        "integer, with=constant, value=0, integer, false",
        "integer, with=constant, value=none, text, false",
        "date, with=constant, value=1900-01-01, date, false",
        "character varying(2), with=constant, value=hidden, text, false",
        "bigint, with=partial, keepLast=4, text, false"
    })
    void aCreatedColumnFitsTheResult(String type, String way, String option, String fitted, boolean nullable) {
        Column column = new Trial(filters("mask", "columns=t.v", way, option), table("public.t", "v " + type))
                .leaving()
                .columns()
                .get(0);

        assertThat(column.type().declaration()).isEqualTo(fitted);
        assertThat(column.nullable()).isEqualTo(nullable);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            t.id   | with=null     | could merge rows
            t.id   | with=partial  | could merge rows
            t.mial | with=null     | Did you mean mail?
            mail   | with=null     | names no column
            t.mail | with=hash     | key is missing
            t.mail | with=constant | value is missing
            t.mail | with=blur     | Write null or constant or hash or partial
            t.mail | with=null     | low of public.t is generated from mail
            t.low  | with=null     | the target computes it
            """)
    void whatWouldLeakOrMergeIsRefused(String column, String way, String message) {
        Table table = table("public.t", "*id integer", "mail text", "low text = lower(mail)");

        assertThat(refusal(filters("mask", "columns=" + column, way), table)).contains(message);
    }
}
