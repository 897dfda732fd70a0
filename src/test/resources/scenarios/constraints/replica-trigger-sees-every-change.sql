-- A trigger that the target's owner enabled for replication is not cheated by merged changes.
--> ways prepared
--> schema
create table gauge(id int primary key, level int);
--> target
create table spoor_seen(n serial, id int, level int);
create function see() returns trigger language plpgsql as $$ begin insert into public.spoor_seen(id, level) values (new.id, new.level); return null; end $$;
create trigger sees after insert or update on gauge for each row execute function see();
alter table gauge enable always trigger sees;
--> run
--> source
begin;
insert into gauge select g, 1 from generate_series(1, $N) g;
update gauge set level = 2;
update gauge set level = 3;
commit;
--> equal
--> expect
select levels, count(*) from (select array_agg(level order by n) levels from spoor_seen group by id) each_row group by 1;
--| {1,2,3}|$N
