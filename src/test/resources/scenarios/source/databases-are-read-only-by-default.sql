-- A usual guard on a replica, against people. Spoor's own sessions write all the same.
--> ways created
--> schema
create table lamp(id int primary key);
--> source
insert into lamp values (1);
--> target
alter database $TARGET set default_transaction_read_only = on;
--> run
--> expect
select id from lamp;
--| 1
