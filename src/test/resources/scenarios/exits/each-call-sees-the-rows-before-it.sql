--> ways prepared
--> schema
create table t(id int primary key, v text); alter table t replica identity full;
create table other(id int primary key);
--> target
create table exit_seen(n serial, entry int, kind text, old text, new text, rows bigint, others bigint);
create procedure watch(out result int, out returnMsg text, a$V text, "S$ENTRY" numeric, j$entt char(2), b$v varchar)
language plpgsql as $$ begin
  insert into exit_seen(entry, kind, old, new, rows, others)
  select "S$ENTRY", j$entt, b$v, a$v, count(*), (select count(*) from other) from t;
end $$;
--> steps cdc-exit:procedure:Watch?tables=t
--> source
insert into t select i, 'copied' from generate_series(1, $N) i;
--> run
--> source
begin;
update t set v = E'a"b\\ ''{x},NULL 中';
insert into other select generate_series(1, 300);
delete from t;
insert into t values (0, null);
commit;
truncate t;
--> run
--> expect
select entry, old, new, count(distinct rows) = $N, min(rows) from exit_seen where kind = 'RR' group by 1, 2, 3 order by 1;
--| 3|NULL|copied|t|0
--| 4|NULL|copied|t|1
--> expect
select entry, kind, old, new, count(*) = $N, max(rows) - $N, max(others) from exit_seen
 where entry between 5 and 8 group by 1, 2, 3, 4 order by 1;
--| 5|UP|copied|a"b\ '{x},NULL 中|t|0|0
--| 6|UP|copied|a"b\ '{x},NULL 中|t|0|0
--| 7|DL|a"b\ '{x},NULL 中|NULL|t|0|300
--| 8|DL|a"b\ '{x},NULL 中|NULL|t|-1|300
--> expect
select entry, kind, rows - case entry when 10 then $N else 0 end from exit_seen where kind in ('RS', 'CR', 'PT') order by n;
--| 9|RS|0
--| 10|RS|0
--| 3|PT|0
--| 4|PT|1
--| 1|CR|1
--| 2|CR|0
--> equal
