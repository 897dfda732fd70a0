--> ways created
--> schema
create table t(id int primary key, v int);
--> target
create table exit_log(id int, entry int);
create function note(out result int, out returnMsg text, a$id int, s$entry int) language sql as $$
  insert into exit_log values (a$id, s$entry) returning 0, '' $$;
--> sink-option conflicts=sourceWins
--> steps cdc-exit:procedure:note?events=afterInsert,afterUpdate&entryCodes=masks
--> run
--> target
insert into t values ($N, -1);
--> source
insert into t select i, 0 from generate_series(1, $N) i;
--> run
--> target
delete from t where id = 1;
--> source
update t set v = 1;
--> equal
--> expect
select entry, count(*) = $N, count(distinct id) = $N from exit_log group by 1 order by 1;
--| 1048576|t|t
--| 4194304|t|t
