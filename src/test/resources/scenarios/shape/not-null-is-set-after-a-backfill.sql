--> ways created
--> schema
create table t(id int primary key);
--> run
--> source
alter table t add n int default 0;
insert into t values (1, null);
update t set n = 1;
alter table t alter n set not null;
--> equal
