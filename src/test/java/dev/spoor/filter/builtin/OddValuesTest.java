package dev.spoor.filter.builtin;

import static dev.spoor.filter.Trial.delete;
import static dev.spoor.filter.Trial.filters;
import static dev.spoor.filter.Trial.insert;
import static dev.spoor.filter.Trial.refusal;
import static dev.spoor.filter.Trial.update;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spoor.change.Column;
import dev.spoor.change.ColumnType;
import dev.spoor.change.Table;
import dev.spoor.change.UnfitValue;
import dev.spoor.change.Values;
import dev.spoor.filter.Trial;
import dev.spoor.mysql.NativeType;
import dev.spoor.mysql.Types;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The filters zerodates and nulcharacters, and what others make of MySQL's values. */
class OddValuesTest {
    private static final Table VISITS = new Table(
            "visits",
            "shop",
            "visits",
            true,
            List.of(
                    column("day", "date"),
                    column("seen", "datetime(3)"),
                    column("sent", "timestamp"),
                    column("note", "varchar(3)")),
            List.of(0),
            List.of());

    private static final String ODD = "0000-00-00,2023-02-29 10:00:00.5,0000-00-00 00:00:00,a\0b";
    private static final String USUAL = "2024-02-29,0001-01-01 00:00:00,2024-01-31 00:00:00+00,0";

    @Test
    void zeroDatesBecomeNullButInTheKey() {
        Trial trial = new Trial(filters("zerodates", "with=null"), VISITS);

        assertThat(trial.pass(update(VISITS, ODD, USUAL), delete(VISITS, "2024-01-01,?,~,?")))
                .containsExactly("update visits 0000-00-00,~,~,a\0b > " + USUAL, "delete visits 2024-01-01,?,~,?");
        assertThat(trial.leaving().columns()).map(Column::nullable).containsExactly(false, true, true, false);
    }

    @Test
    void orAConstantInEachColumnsForm() {
        assertThat(new Trial(filters("zerodates", "with=constant", "value=1970-01-02"), VISITS)
                        .pass(insert(VISITS, ODD)))
                .containsExactly("insert visits 1970-01-02,1970-01-02 00:00:00,1970-01-02 00:00:00+00,a\0b");
    }

    @Test
    void orStayInColumnsOfText() {
        Trial trial = new Trial(filters("zerodates", "with=text", "columns=visits.day,visits.se?t"), VISITS);

        assertThat(trial.pass(insert(VISITS, ODD))).containsExactly("insert visits " + ODD);
        assertThat(trial.leaving().columns())
                .map(column -> column.type().declaration())
                .containsExactly("text", "timestamp(3) without time zone", "text", "character varying(3)");
    }

    @Test
    void nulCharactersGoAsAsked() {
        assertThat(List.of("strip", "space", "replace"))
                .flatMap(way ->
                        new Trial(filters("nulcharacters", "with=" + way), VISITS).pass(insert(VISITS, "?,?,?,\0é\0")))
                .containsExactly(
                        "insert visits ?,?,?,é", "insert visits ?,?,?, é ", "insert visits ?,?,?,\ufffdé\ufffd");
    }

    @Test
    void neitherChoosesForTheUser() {
        assertThat(refusal(filters("zerodates"), VISITS)).contains("option with is missing");
        assertThat(refusal(filters("nulcharacters"), VISITS)).contains("option with is missing");
        assertThat(refusal(filters("zerodates", "with=constant", "value=0000-00-00"), VISITS))
                .contains("is no day");
        assertThat(refusal(filters("zerodates", "with=null", "value=1970-01-01"), VISITS))
                .contains("with=constant");
        assertThat(refusal(filters("zerodates", "with=null", "columns=visits.dya"), VISITS))
                .contains("no column");
    }

    @Test
    void scriptsAndExitsCanWriteBackWhatTheyRead() {
        String[] texts = ODD.split(",", -1);
        for (int column = 0; column < texts.length; column++) {
            ColumnType type = VISITS.columns().get(column).type();
            String text = texts[column];
            assertThat(Values.encode(type, Values.decode(type.logical(), text))).isEqualTo(text);
            assertThatThrownBy(() -> Values.encode(type.withNative(null), text)).isInstanceOf(UnfitValue.class);
        }
    }

    @Test
    void aMaskedEnumIsNoLongerOne() {
        Table table = VISITS.shaped(List.of(column("id", "int"), column("kind", "enum('a')")), List.of(0), List.of());

        Table masked = new Trial(filters("mask", "columns=visits.kind", "with=partial"), table).leaving();

        assertThat(masked.columns().get(1).type().nativeType()).isNull();
    }

    private static Column column(String name, String type) {
        return new Column(name, Types.of(NativeType.parse(type)), false, null);
    }
}
