package dev.spoor.mysql;

import static dev.spoor.filter.Trial.filters;
import static dev.spoor.filter.Trial.insert;
import static dev.spoor.filter.Trial.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.spoor.change.SpoorException.Kind;
import dev.spoor.change.Table;
import dev.spoor.filter.Trial;
import dev.spoor.format.SpoorTable;
import dev.spoor.jdbc.Sql;
import dev.spoor.jdbc.SqlFailures;
import dev.spoor.mysql.ForeignKey.Action;
import dev.spoor.testing.Database;
import dev.spoor.testing.EachMySql;
import dev.spoor.testing.Engine;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

class CatalogTest {
    @EachMySql
    void aUserWhoMayOnlyReadSeesKeysAndWhatForeignKeysDo(Engine engine) throws SQLException {
        try (Database database = engine.source().createDatabase()) {
            database.sql("""
                    create table p(a int, b int, e enum('it''s', 'a\\\\b', 'x\\ny', ') unsigned'), primary key (b, a));
                    create table P(n int unique, u int not null, s varchar(9) not null, unique (s(2)), unique zz(u),
                      later int not null, unique aa(later)) engine MyISAM;
                    create view v as select 1;
                    create table `c``1`(a int, ` ON UPDATE CASCADE` int, z int,
                      constraint `k``1` foreign key (` ON UPDATE CASCADE`, a) references p(b, a) on delete set null,
                      constraint k2 foreign key (z, a) references p(b, a) on delete restrict on update cascade);
                    create user $D; grant select on $D.* to $D""".replace("$D", database.name()));
            Sql sql = Connections.open(address(database.url(database.name())), Map.of());
            Connections.configure(sql, Map.of());
            List<Relation> found = Relations.in(sql, database.name(), name -> true);

            assertThat(found)
                    .map(table -> table.name() + " " + table.transactional() + " "
                            + table.table(true).key())
                    .containsExactly("P false [1]", "c`1 true []", "p true [1, 0]");
            assertThat(found.get(1).foreignKeys())
                    .containsExactlyInAnyOrder(
                            new ForeignKey(
                                    "k`1",
                                    List.of(" ON UPDATE CASCADE", "a"),
                                    database.name(),
                                    "p",
                                    List.of("b", "a"),
                                    Action.NONE,
                                    Action.SET_NULL),
                            new ForeignKey(
                                    "k2",
                                    List.of("z", "a"),
                                    database.name(),
                                    "p",
                                    List.of("b", "a"),
                                    Action.CASCADE,
                                    Action.NONE));
            NativeType labelled = found.get(2).attributes().get(2).type();
            assertThat(labelled.labels()).containsExactly("it's", "a\\b", "x\ny", ") unsigned");
            assertThat(NativeType.parse(labelled.toString())).isEqualTo(labelled);
            assertThat(Relations.find(sql, database.name(), "p"))
                    .usingRecursiveComparison()
                    .ignoringFields("estimatedRows")
                    .isEqualTo(found.get(2));
            sql.abort();
        }
    }

    @EachMySql
    void aGeneratedColumnDoesNotShowWhatAFilterHides(Engine engine) throws SQLException {
        try (Database database = engine.source().createDatabase()) {
            database.sql("create table t(id int primary key, mail text, loud text as (upper(MAIL)) stored)");
            Sql sql = Connections.open(address(database.url()), Map.of());
            Table table = SpoorTable.read(
                    SpoorTable.write(Relations.find(sql, database.name(), "t").table(true)));
            sql.abort();

            assertThat(refusal(
                            filters(
                                    "casetransform,mask",
                                    "casetransform.to_upper_case=true",
                                    "mask.columns=t.mail",
                                    "mask.with=null"),
                            table))
                    .containsIgnoringCase("generated from mail");
            assertThat(new Trial(filters("mask", "columns=t.mail,t.loud", "with=null"), table)
                            .pass(insert(table, "1,a,A")))
                    .containsExactly("insert t 1,~,~");
        }
    }

    @EachMySql
    void onlyFailuresThatMayPassAreTriedAgain(Engine engine) throws SQLException {
        try (Database database = engine.source().createDatabase()) {
            dev.spoor.jdbc.Database address = address(database.url().replace("jdbc:mariadb:", "jdbc:mysql:"));
            Sql sql = Connections.open(address, Map.of());
            Connections.configure(sql, Map.of());
            sql.execute("create table t(e enum('a') primary key) select 'a' e");

            assertThat(SqlFailures.isDuplicate(failureOf(sql, "insert into t values ('a')")))
                    .isTrue();
            assertThat(List.of(
                            "insert into t values ('b')",
                            "signal sqlstate '45000'",
                            "use nowhere",
                            "signal sqlstate 'HY000' set mysql_errno = 1205",
                            "kill connection_id()"))
                    .map(statement -> address.explain(failureOf(sql, statement)).kind())
                    .containsExactly(Kind.STOPPED, Kind.STOPPED, Kind.MISCONFIGURED, Kind.TRANSIENT, Kind.TRANSIENT);
            sql.abort();
        }
    }

    private static SQLException failureOf(Sql sql, String statement) {
        return catchThrowableOfType(SQLException.class, () -> sql.execute(statement));
    }

    private static dev.spoor.jdbc.Database address(String url) {
        return new dev.spoor.jdbc.Database("source", url, null, null);
    }
}
