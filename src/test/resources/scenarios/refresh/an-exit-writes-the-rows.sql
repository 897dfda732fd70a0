--> ways created
--> schema
create table t(id int primary key);
--> target
create table t(id int primary key, remark text);
create function put(out result int, out returnMsg text, k$id int) language plpgsql as $$
begin insert into t values (k$id, 'exit') on conflict do nothing; end $$;
--> steps cdc-exit:procedure:put?events=beforeInsert&replace=true
--> source
insert into t values (1);
--> run
--> target
insert into t values (7, 'kept');
--> source
alter table t alter id type bigint;
--> stops exit --delete-extra
--> refresh t
--> expect
select string_agg(id || remark, ' ' order by id) from t;
--| 1exit 7kept
--> refresh t --delete-extra
--> equal
