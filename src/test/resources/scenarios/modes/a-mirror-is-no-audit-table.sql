--> ways prepared
--> schema
create table t(id int primary key);
--> sink-option mode=audit
--> stops public.t audit_seq
