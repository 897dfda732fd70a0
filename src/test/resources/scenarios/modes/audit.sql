--> ways created
--> schema
create table t(id int primary key, v text not null, body text); alter table t alter body set storage external;
insert into t values (1, 'copied', repeat('x', 9000));
--> sink-option mode=audit
--> run
--> source
begin;
update t set v = 'a';
update t set id = 2;
delete from t;
truncate t;
insert into t select i, 'new' from generate_series(1, $N) i;
commit;
alter table t replica identity full;
update t set v = 'b' where id = 1;
--> run
--> expect
select audit_type, id, v, length(body), audit_absent, audit_transaction is null from t
 where id is null or id = 1 or v is distinct from 'new' order by audit_seq;
--| RR|1|copied|9000|NULL|t
--| UP|1|a|NULL|body|f
--| UB|1|NULL|NULL|v,body|f
--| UP|2|a|NULL|body|f
--| DL|2|NULL|NULL|v,body|f
--| CR|NULL|NULL|NULL|NULL|f
--| PT|1|new|NULL|NULL|f
--| UB|1|new|NULL|NULL|f
--| UP|1|b|NULL|NULL|f
--> expect
select count(distinct audit_transaction), count(distinct audit_time), max(audit_time) > now() - interval '1 hour' from t;
--| 2|3|t
--> expect
select array_agg(id order by audit_seq) = array(select generate_series(1, $N)) from t where audit_type = 'PT';
--| t
