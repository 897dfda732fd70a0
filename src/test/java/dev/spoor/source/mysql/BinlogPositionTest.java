package dev.spoor.source.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spoor.change.Position;
import dev.spoor.source.mysql.binlog.Gtid;
import dev.spoor.source.mysql.binlog.Gtids;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class BinlogPositionTest {
    private static final String A = "aaaaaaaa-0000-0000-0000-000000000000";
    private static final String B = "bbbbbbbb-0000-0000-0000-000000000000";

    @Test
    void storedFormsAreReadBack() {
        for (String stored : List.of(
                "my1 7 [0-1-5,0-7-4,3-7-18446744073709551615] 1700000000 900 fedcba98 my log.000012:931",
                "my1 7 [] 0 0 0 -",
                "my1 " + A + " [" + A + ":1-5:9," + A + ":tag:3," + B + ":1] 1700000000 0 0 binlog.1000000:5000000000",
                "my1 " + A + " - 1700000000 4 1 binlog.000001:158")) {
            assertThat(BinlogPosition.parse(stored).stored()).isEqualTo(stored);
        }
        assertThatThrownBy(() -> BinlogPosition.parse("pg1 0/1 1.2 0/1 0"))
                .hasMessageContaining("not one of this source");
    }

    @Test
    void onOneServerTheLocationDecides() {
        BinlogPosition earlier = BinlogPosition.parse("my1 1 [0-2-101] 1 0 0 b.999999:900");
        BinlogPosition later = BinlogPosition.parse("my1 1 [0-1-100] 1 0 0 b.1000000:300");

        assertThat(later.covers(earlier)).isTrue();
        assertThat(earlier.covers(later)).isFalse();
    }

    @Test
    void aLowerNumberFromAnotherServerIsNotTakenForDelivered() {
        Gtids before = Gtids.parse("0-1-100,0-2-105", true);
        Gtids after = before.with(new Gtid("0-1-", 101));

        assertThat(before.covers(after)).isFalse();
        assertThat(after.covers(before)).isTrue();
    }

    @Test
    void setsCloseTheirHoles() {
        Gtids set = Gtids.parse(B + ":1,\n" + A.toUpperCase(Locale.ROOT) + ":1-3:5:Tag:7", false);

        assertThat(set.covers(Gtids.parse(A + ":1-5", false))).isFalse();
        assertThat(set.with(new Gtid(A + ":", 4))).hasToString(A + ":1-5," + A + ":tag:7," + B + ":1");
        assertThatThrownBy(() -> Gtids.parse(A + ":5-1", false)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aSinkThatIsAheadKeepsWhatItHasWhenAnotherServerSendsInAnotherOrder() {
        Position ahead = BinlogPosition.parse("my1 1 [0-1-1,1-1-1] 1 0 0 b.000001:900");
        Position next = ahead.then(BinlogPosition.parse("my1 2 [0-1-2] 0 0 0 -"));

        assertThat(next.covers(BinlogPosition.parse("my1 2 [0-1-2,1-1-1] 0 0 0 -")))
                .isTrue();
    }
}
