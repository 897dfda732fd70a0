-- The target's collation calls rows equal that differ, a float is no decimal, and only some copies of a row go.
--> servers postgres>mariadb postgres>mysql
--> ways created
--> schema
create table bag(n int, s text, f real, b bytea, j jsonb);
alter table bag replica identity full;
insert into bag select g, s, 0.1, '\x00ff', '{"a": 1}' from $SERIES, unnest(array['x', 'X', 'x ', 'x', null]) s;
--> target
create table bag(n int, s varchar(9), f float, b blob, j json);
--> run
--> source
delete from bag where s = 'X';
delete from bag where ctid in (select min(ctid) from bag where s = 'x' group by n);
update bag set f = 0.2 where s is null;
--> run
--> expect
select hex(s), round(f, 1), count(*) - $N from bag group by 1, 2 order by 1;
--| NULL|0.2|0
--| 78|0.1|0
--| 7820|0.1|0
