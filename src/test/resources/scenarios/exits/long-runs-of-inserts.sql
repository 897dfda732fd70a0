--> ways prepared
--> schema
create table parent(id int primary key);
create table child(id int primary key, parent int references parent on delete cascade);
create table bag(id int); alter table bag replica identity full;
--> target
create table exit_seen(n serial, name text, entry int, id int, rows int);
create procedure watch(out result int, out returnMsg text, s$tgtTabId text, s$entry int, a$id int) language plpgsql as $$
begin
  execute format('insert into exit_seen(name, entry, id, rows) select $1, $2, $3, count(*) from %I', s$tgtTabId)
    using s$tgtTabId, s$entry, a$id;
end $$;
create sequence calls;
create function tick(out result int, out returnMsg text) language sql as $$ select 0, nextval('calls')::text $$;
--> steps cdc-exit:procedure:watch?events=beforeInsert,afterInsert cdc-exit:procedure:tick?events=afterInsert&tables=bag
--> source
insert into parent select generate_series(1, 150);
insert into child select i, i from generate_series(1, 150) i;
--> run
--> source
begin;
insert into parent select generate_series(151, 400);
insert into child select i, i from generate_series(151, 400) i;
insert into bag select generate_series(1, 400);
commit;
--> equal
--> expect
select name, entry, count(*), count(*) filter (where rows = id - 4 + entry) from exit_seen group by 1, 2 order by 1, 2;
--| bag|3|400|400
--| bag|4|400|400
--| child|3|400|400
--| child|4|400|400
--| parent|3|400|400
--| parent|4|400|400
--> expect
select last_value from calls;
--| 400
