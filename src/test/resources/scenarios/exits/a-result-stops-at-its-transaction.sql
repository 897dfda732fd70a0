--> ways created
--> schema
create table t(id int primary key);
--> target
create table exit_log(id int);
create function guard(out result int, out returnMsg text, a$id int) language plpgsql as $$
begin insert into exit_log values (a$id); result := (a$id = -$N)::int * 7; returnMsg := '透支'; end $$;
--> steps cdc-exit:procedure:guard?events=beforeInsert
--> run
--> source
insert into t select generate_series(1, $N);
insert into t select -generate_series(1, 2 * $N);
insert into t values (0);
--> stops guard 透支 7 public.t
--> expect
select (select count(*) = $N and min(id) = 1 from t), (select count(*) = $N and min(id) = 1 from exit_log);
--| t|t
