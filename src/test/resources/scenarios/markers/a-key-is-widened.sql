--> ways polled
--> schema
create table ticket(id int primary key);
--> run
--> source
insert into ticket values (1);
alter table ticket alter id type bigint;
insert into ticket values (5000000000);
--> equal
--> source
update ticket set id = id + 1;
--> equal
