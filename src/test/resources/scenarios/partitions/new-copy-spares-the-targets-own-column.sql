-- A truncated partition calls for a new copy, which must not reset a column that only the target has.
--> ways created
--> schema
create table call(id int primary key) partition by range (id);
create table call_old partition of call for values from (0) to (100);
create table call_new partition of call for values from (100) to (200);
--> source
insert into call values (1), (101);
--> run
--> target
alter table call add remark text; update call set remark = 'checked';
--> source
truncate call_old;
--> equal
--> expect
select id || remark from call;
--| 101checked
