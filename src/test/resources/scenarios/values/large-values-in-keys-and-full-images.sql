-- A key can be stored out of line too, and a keyless row is found by its large value.
--> ways created
--> schema
create table keyed(name text primary key, n int);
alter table keyed alter name set storage external;
create table unkeyed(n int, body text);
alter table unkeyed replica identity full, alter body set storage external;
--> source
insert into keyed select g || (select string_agg(md5(k::text), '') from generate_series(1, 70) k), g from generate_series(1, $N) g;
insert into unkeyed select 0, repeat('same start ', 500) || g from generate_series(0, $N) g;
--> run
--> source
update keyed set n = -n;
update unkeyed set n = 1 where body not like '% 0';
--> equal
