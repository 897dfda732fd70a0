package dev.spoor.trail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.admin.Status;
import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Replication;
import dev.spoor.trail.store.LocalTrail;
import dev.spoor.trail.store.Summary;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** For each test a source with two tables, a trail, a target, and a route on either side that has not run yet. */
abstract class AroundATrail {
    @AutoClose
    final Database source = Postgres.source().createDatabase();

    @AutoClose
    final Database target = Postgres.target().createDatabase();

    @TempDir
    Path temporary;

    /** These hold from the next run on. */
    String sourceOptions = "";

    String writerOptions = "";
    String readerOptions = "";
    List<String> writerSteps = List.of();
    List<String> readerSteps = List.of();
    List<String> sinks = List.of(Replication.to(target));

    final Replication writer = Replication.of(route -> route.from(Replication.from(source) + sourceOptions)
            .to(writerSteps.toArray(String[]::new))
            .to(local("trail") + writerOptions));
    final Replication reader = Replication.of(route -> route.from(readerUri() + readerOptions)
            .to(readerSteps.toArray(String[]::new))
            .to(sinks.toArray(String[]::new)));

    @BeforeEach
    void fillSource() {
        source.sql("""
                create table items(id int primary key, name text); insert into items values (1, 'tea'), (2, '茶');
                create table notes(line text); alter table notes replica identity full; insert into notes values ('a')""");
    }

    @AfterEach
    void stopRoutes() {
        reader.close();
        writer.close();
    }

    String readerUri() {
        return local("apply");
    }

    String local(String name) {
        return "cdc-trail:" + name + "?directory=RAW(" + folder() + ")";
    }

    Path folder() {
        return temporary.resolve("trail");
    }

    Summary summary() {
        return new LocalTrail(folder()).summary();
    }

    void capture(String script) {
        source.sql(script);
        writer.mustCatchUp();
    }

    Status assertEqualAfterReading() {
        Status status = reader.mustCatchUp();
        assertThat(source.differencesFrom(target)).isEmpty();
        return status;
    }
}
