--> ways created live
--> schema
create table log(at int, line text, unused bool);
alter table log replica identity full;
--> source
insert into log values (1, 'one');
--> equal
--> target
create table exit_first as select xmin::text as version from log;
--> source
begin;
insert into log values (2, 'two'), (2, 'two');
alter table log add level int default 3;
delete from log where ctid = (select min(ctid) from log where at = 2);
alter table log rename line to message;
insert into log values (3, 'three', true, 4);
alter table log drop unused, add host name;
update log set host = 'here' where at > 1;
commit;
--> equal
--> expect
select xmin::text = (table exit_first) from log where at = 1;
--| t
