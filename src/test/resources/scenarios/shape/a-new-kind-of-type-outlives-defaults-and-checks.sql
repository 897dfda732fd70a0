--> ways prepared
--> schema
create table task(id serial primary key, state varchar(5) not null default 'new' check (state <> ''), size int default 1 check (size > 0));
--> source
insert into task default values;
--> run
--> source
create type state as enum ('new');
alter table task drop constraint task_state_check, alter state drop default, alter state type state using state::state,
  alter id drop default, alter id type uuid using md5(id::text)::uuid, alter size type bigint;
--> equal
--> expect
select (select string_agg(conname, ' ') from pg_constraint where conrelid = adrelid and contype = 'c'), pg_get_expr(adbin, adrelid)
  from pg_attrdef where adrelid = 'task'::regclass;
--| task_size_check|1
