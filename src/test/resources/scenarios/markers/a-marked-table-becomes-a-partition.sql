--> ways polled
--> schema
create table stay(id int primary key) partition by range (id);
create table staging(id int primary key);
--> source
insert into staging values (1);
--> run
--> source
alter table stay attach partition staging for values from (0) to (10);
insert into stay values (2);
--> target
drop table staging;
--> equal
--> source
delete from staging where id = 1;
--> equal
