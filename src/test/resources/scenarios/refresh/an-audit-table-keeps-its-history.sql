--> ways created
--> sink-option mode=audit
--> schema
create table t(id int primary key);
--> source
insert into t values (1);
--> run
--> refresh t --delete-extra
--> expect
select string_agg(audit_type, ' ' order by audit_seq) from t;
--| RR CR RR
