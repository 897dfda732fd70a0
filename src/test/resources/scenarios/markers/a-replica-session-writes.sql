--> ways polled
--> schema
create table swab(id int primary key);
create table scan(id int primary key) partition by range (id);
--> source
insert into swab values (1);
--> run
--> source
create table scan_low partition of scan for values from (0) to (100);
set session_replication_role = replica;
insert into scan_low values (1), (2);
truncate swab;
insert into swab values (2);
--> equal
