package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.testing.Replication;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnloggedTargetTest extends TwoDatabases {
    @Test
    void anUnloggedTableIsRefusedUnlessARuleAsksForIt(@TempDir Path folder) throws IOException {
        source.sql("create table cache(id int primary key); insert into cache values (1)");
        target.sql("create unlogged table cache(id int primary key)");
        assertThat(replication.mustStop()).contains("unlogged");

        Path rules = Files.writeString(folder.resolve("rules.json"), """
                [{"match": "^CREATE TABLE", "replace": "CREATE UNLOGGED TABLE"}]""");
        try (Replication asked = Replication.of(route -> route.from(Replication.from(source))
                .to("cdc-filter:replacestatement?definitionsFile=" + rules)
                .to(Replication.to(target)))) {
            asked.mustCatchUp();
        }
        assertThat(target.query("table cache")).containsExactly("1");
    }
}
