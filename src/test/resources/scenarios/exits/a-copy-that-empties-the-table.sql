--> ways prepared
--> schema
create table t(id int primary key);
--> source
insert into t values (1);
--> target
insert into t values (7), (8);
create table exit_log(n serial, entry int, rows int);
create function note(out result int, out returnMsg text, s$entry int) language sql as $$
  insert into exit_log(entry, rows) select s$entry, count(*) from t returning 0, '' $$;
--> sink-option existingRows=replace
--> steps cdc-exit:procedure:note
--> equal
--> expect
select string_agg(entry || ':' || rows, ' ' order by n) from exit_log;
--| 9:2 1:2 2:0 3:0 4:1 10:1
