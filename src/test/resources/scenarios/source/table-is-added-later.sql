-- Rows from before it was published are copied, and none comes twice.
--> ways created live
--> schema
create table early(id int primary key);
--> source
insert into early values (1);
--> run
--> source
begin;
create table late(n int);
alter table late replica identity full;
insert into late select g / 2 from generate_series(1, 30) g;
commit;
insert into early values (2);
--> run
--> source
delete from late where n < 3;
insert into late values (7);
insert into early values (3);
--> equal
