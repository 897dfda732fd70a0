--> ways created
--> schema
create table t(id int primary key, v text);
--> target
create function keep(out result int, out returnMsg text, k$id int) language plpgsql as $$
begin update t set v = 'gone' where id = k$id; end $$;
--> steps cdc-exit:procedure:keep?events=beforeDelete&replace=true
--> run
--> source
insert into t select i, 'here' from generate_series(0, $N) i;
delete from t where id > 0;
--> run
--> expect
select v, count(*) = case v when 'gone' then $N else 1 end from t group by 1 order by 1;
--| gone|t
--| here|t
