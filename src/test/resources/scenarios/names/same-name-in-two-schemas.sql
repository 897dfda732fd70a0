-- Tables of one name, and columns named like the aliases and helper columns that generated SQL might use.
--> ways created
--> schema
create schema north;
create table north.t(t int primary key, s int, op text, n int, "row" int, "excluded" int);
create table t(t text primary key, v int, k int, c1 int, ordinality int);
--> source
insert into north.t select g, g from generate_series(1, 2 * $N) g;
insert into t select g, g from generate_series(1, 2 * $N) g;
--> run
--> source
update north.t set s = -s, op = 'u';
update t set k = v;
delete from north.t where t % 2 = 0;
--> equal
