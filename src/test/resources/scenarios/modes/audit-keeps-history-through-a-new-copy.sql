--> ways created
--> schema
create table t(id int primary key);
insert into t values (1);
--> sink-option mode=audit
--> run
--> source
alter table t add v text default 'a';
--> run
--> refresh t
--> expect
select audit_type, id, v from t order by audit_seq;
--| RR|1|NULL
--| CR|NULL|NULL
--| RR|1|a
