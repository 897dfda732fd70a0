--> servers mariadb>postgres
--> ways created
--> schema
create table t(id int primary key);
--> source
insert into t values (1);
--> run
--> source
insert into t values (2);
--> purge
--> stops purged
--> refresh *
--> source
insert into t values (3);
--> equal
