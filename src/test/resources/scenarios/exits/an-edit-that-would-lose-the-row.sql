--> ways created
--> schema
create table t(v text); alter table t replica identity full; insert into t values ('a');
--> target
create procedure shout(out result int, out returnMsg text, inout d$v text) language plpgsql as $$ begin d$v := upper(d$v); end $$;
--> steps cdc-exit:procedure:shout
--> stops procedure:shout d$v derive
