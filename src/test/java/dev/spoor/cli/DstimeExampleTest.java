package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class DstimeExampleTest extends BetweenDatabases {
    @Test
    void theExampleMirrorsPatientsWithTheirNamesMasked() throws IOException {
        source.sql("""
                create schema demo; create table demo.patient(id int primary key, name text);
                insert into demo.patient values (1, 'first'), (2, 'second')""");
        home.with("application.properties", "source.url=" + source.url() + "\ntarget.url=" + target.url())
                .with("routes/dstime.yaml", Files.readString(Path.of("routes/examples/dstime.yaml")));
        home.catchUp().assertDone();
        source.sql("delete from demo.patient where id = 1; insert into demo.patient values (3, '第三位')");

        home.catchUp().assertDone();

        assertThat(target.query("table demo.patient order by id")).containsExactly("2|s*****", "3|第**");
    }
}
