--> ways created
--> schema
create table t(id int primary key, n numeric(9,2)); insert into t values (1, 10);
--> target
create procedure third(out result int, out returnMsg text, inout d$n numeric) language plpgsql as $$ begin d$n := d$n / 3; end $$;
--> steps cdc-exit:procedure:third
--> stops procedure:third (id)=(1) column n
