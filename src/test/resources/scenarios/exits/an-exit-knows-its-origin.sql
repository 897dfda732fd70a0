--> ways created
--> schema
create table t(id int primary key); insert into t values (1);
--> target
create table exit_log(n serial, entry int, branch text, id int);
create function note(out result int, out returnMsg text, s$entry int, k$branch text, k$id int) language sql as $$
  insert into exit_log(entry, branch, id) values (s$entry, k$branch, k$id) returning 0, '' $$;
--> sink-option origin=branch:b01
--> steps cdc-exit:procedure:note?events=beforeDelete,afterTruncate
--> run
--> source
delete from t; truncate t;
--> run
--> expect
select entry, branch, id from exit_log order by n;
--| 7|b01|1
--| 2|b01|NULL
