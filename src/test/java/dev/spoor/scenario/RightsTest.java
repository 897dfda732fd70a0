package dev.spoor.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.change.Finding;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Spoor's user is no superuser on either side. */
class RightsTest extends TwoDatabases {
    private static final String TABLES = """
            create table author(id int primary key, name text);
            create table novel(id int primary key, author int references author on delete cascade);""";
    private static final String ROWS = """
            insert into author select g, 'a' from generate_series(1, 50) g; insert into novel select id, id from author;""";

    /** Roles belong to the whole server, so each test has its own. */
    private final String user = "user_of_" + source.name();

    private final String asUser = "set role " + user + ";";

    @BeforeEach
    void createUsers() {
        onBoth("create role %1$s login; grant create on schema public to %1$s".formatted(user));
        replication.sourceOption("url", source.url(user)).sinkOption("url", target.url(user));
    }

    @Test
    void theOwnerOfTheTablesReplicatesThemIntoTablesOfItsOwn() {
        allowReadingTheLog();
        source.sql(asUser + TABLES + ROWS);
        assertThat(replication.check()).isEmpty();
        assertEqualAfterCatchingUp();

        source.sql("update author set name = 'b'; delete from author where id = 7");
        assertEqualAfterCatchingUp();
        source.sql("truncate novel");
        assertEqualAfterCatchingUp();

        replication.drop();
        assertThat(source.slots()).isEmpty();
    }

    @Test
    void checkNamesTheRightThatTheTargetsForeignKeysNeed() {
        allowReadingTheLog();
        onBoth(asUser + TABLES);
        source.sql(ROWS);

        List<Finding> findings = replication.check();
        assertThat(findings).isNotEmpty().allMatch(finding -> finding.sql().contains("session_replication_role"));

        target.sql(findings.get(0).sql());
        assertEqualAfterCatchingUp();
        source.sql("delete from author where id > 10");
        assertEqualAfterCatchingUp();
    }

    @Test
    void theSqlOfCheckGivesEveryRightThatTheSourceLacks() {
        source.sql(TABLES + ROWS);

        List<Finding> findings = replication.check();
        assertThat(findings).isNotEmpty();
        assertThat(replication.mustStop()).containsIgnoringCase("replication");
        assertThat(source.slots()).isEmpty();

        findings.forEach(finding -> source.sql(finding.sql()));
        assertThat(replication.check()).isEmpty();
        assertEqualAfterCatchingUp();
    }

    @Test
    void rowSecurityDoesNotHideRowsFromTheFirstCopy() {
        allowReadingTheLog();
        source.sql(asUser + TABLES + ROWS + """
                alter table author enable row level security, force row level security;
                create policy few on author using (id < 5)""");

        assertThat(replication.mustStop()).contains("author");
    }

    private void allowReadingTheLog() {
        source.sql("alter role %1$s replication; grant create on database %2$s to %1$s".formatted(user, source.name()));
    }
}
