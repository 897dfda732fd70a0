-- The log leaves out a large value that an update did not touch.
--> schema
create table contract(id int primary key, revision int, terms text, annex text);
alter table contract alter terms set storage external, alter annex set storage external;
--> source
insert into contract select g * 100 + k, 0, repeat(md5(g || '/' || k), 200), repeat('annex', 900) from generate_series(1, $N) g, generate_series(1, 5) k;
--> run
--> source
begin;
update contract set revision = 1 where id % 100 = 1;
update contract set terms = reverse(terms) where id % 100 = 2;
update contract set annex = reverse(annex) where id % 100 in (2, 3);
update contract set terms = null where id % 100 = 4;
insert into contract select id + 5, 0, upper(terms), annex from contract where id % 100 = 1;
update contract set revision = revision + 1 where id % 100 in (4, 6);
commit;
--> run
--> source
begin;
update contract set id = id + 50 where id % 100 = 5;
update contract set revision = 7 where id % 100 = 55;
commit;
--> equal
