--> ways created
--> schema
create table t(id int primary key, n int);
--> target
create table t(id int primary key, n int, remark text);
create table exit_log(n serial, entry int);
create function note(out result int, out returnMsg text, s$entry int) language sql as $$
  insert into exit_log(entry) values (s$entry) returning 0, '' $$;
--> steps cdc-exit:procedure:note
--> source
insert into t values (1, 1), (2, 2);
--> run
--> target
truncate exit_log;
update t set n = 1, remark = 'mine';
insert into t values (3, 3);
--> refresh t
--| 1 unchanged, 1 written, 1 deleted.
--> expect
select string_agg(entry::text, ' ' order by n) || ', ' || (select sum(n) from t where remark = 'mine') from exit_log;
--| 9 1 2 3 4 3 4 10, 3
