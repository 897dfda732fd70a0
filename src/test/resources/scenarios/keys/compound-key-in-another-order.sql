-- The key's columns are not in table order, one table has nothing but its key, and an index has included columns.
--> ways copy created prepared polled
--> schema
create table shift(note text, day int, ward text, primary key (ward, day) include (note));
create table link(a int, b int, primary key (b, a));
--> source
insert into shift select 'open', g, w from generate_series(1, $N) g, unnest('{1,11,""}'::text[]) w;
insert into link select g, k from generate_series(1, $N) g, generate_series(1, 2) k;
--> run
--> source
update shift set note = 'taken' where ward <> '11';
delete from shift where ward = '11';
update link set a = a;
delete from link where b = 1;
--> equal
