-- The server spills these to disk before it knows their end.
--> schema
create table attempt(id int primary key, outcome text);
--> source
alter database $SOURCE set logical_decoding_work_mem = '64kB';
--> run
--> source
begin;
insert into attempt select g, 'never' from generate_series(1, 2500) g;
rollback;
begin;
insert into attempt select g, 'kept' from generate_series(1, 2500) g;
savepoint doubt;
update attempt set outcome = 'undone';
truncate attempt;
rollback to doubt;
delete from attempt where id = 1234;
commit;
--> equal
