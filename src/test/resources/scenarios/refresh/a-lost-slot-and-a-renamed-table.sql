--> ways created
--> schema
create table t(id int primary key);
--> source
insert into t values (1);
--> run
--> source
select pg_drop_replication_slot('spoor_$SOURCE');
insert into t values (2);
--> stops gone refresh
--> refresh *
--> source
insert into t values (3);
--> equal
--> target
delete from t where id = 1;
--> source
alter table t rename to u;
--> refresh u
--| Copied public.u: 3 rows.
--> equal
