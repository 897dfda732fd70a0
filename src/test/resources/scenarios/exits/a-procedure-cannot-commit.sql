--> ways created
--> schema
create table t(id int primary key);
--> target
create procedure leave(out result int, out returnMsg text) language plpgsql as $$ begin commit; end $$;
--> steps cdc-exit:procedure:leave?events=afterInsert
--> run
--> source
insert into t select generate_series(1, $N);
--> stops leave cannot commit
--> expect
select count(*) from t;
--| 0
