--> ways created
--> schema
create table t(id int primary key);
--> target
create table known(id int primary key);
create table exit_log(id int references known);
insert into known select generate_series(1, $N);
create procedure on_t(inout result int, inout returnMsg text, a$id int) language plpgsql as $$
begin insert into exit_log values (a$id); end $$;
--> steps cdc-exit:procedure:on_t?events=afterInsert
--> run
--> source
insert into t select generate_series(1, $N);
insert into t values (-1);
--> stops procedure:on_t afterInsert public.t (id)=(-1) exit_log_id_fkey
--> expect
select (select count(*) = $N from t), (select count(*) = $N from exit_log);
--| t|t
