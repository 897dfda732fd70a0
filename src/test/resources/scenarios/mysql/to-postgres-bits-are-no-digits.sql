-- The number 10000001 ends in the very bits that it spells, so it would read back as it was.
--> servers mariadb>postgres
--> ways created
--> schema
create table t(id int primary key, flags bit(8));
insert into t values (7, 129);
--> target
create table t(id int primary key, flags int);
--> stops (id)=(7) flags
