package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Database;
import dev.spoor.testing.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class MySqlExampleTest {
    @Test
    void theExampleMirrorsTwoTablesWithoutTheirZeroDates() throws IOException {
        try (Database source = Engine.MARIADB.source().createDatabase();
                Database target = Engine.POSTGRES.target().createDatabase();
                ScratchHome home = new ScratchHome()) {
            source.sql("""
                    create table customers(id int primary key); create table orders(id int primary key, shipped date);
                    insert into orders values (1, '0000-00-00'), (2, '2024-02-29')""");
            home.with("application.properties", "source.url=" + source.url() + "\ntarget.url=" + target.url())
                    .with("routes/mysql.yaml", Files.readString(Path.of("routes/examples/mysql.yaml")));

            home.catchUp().assertDone();

            assertThat(target.query("table orders order by id")).containsExactly("1|NULL", "2|2024-02-29");
        }
    }
}
