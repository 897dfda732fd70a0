-- Other users of the log, and work on tables that are not carried, pass by.
--> ways created live
--> schema
create table note(id int primary key);
--> run
--> source
select pg_logical_emit_message(false, 'someone', 'outside a transaction');
begin;
select pg_logical_emit_message(true, 'someone', 'inside one');
insert into note values (1);
create temporary table scratch as select 1;
commit;
create view notes as select * from note;
create materialized view frozen_notes as select * from note;
insert into note values (2);
--> equal
