-- Calls come in turn with the writes and with foreign keys on, edit rows, and stop the subscription at their transaction.
--> servers postgres>mariadb postgres>mysql
--> ways created
--> steps cdc-exit:procedure:tidy?events=beforeInsert cdc-exit:procedure:note?events=afterUpdate,afterDelete
--> schema
create table item(id int primary key, v text, ok bool, at timestamptz, price numeric(9,2), b bytea);
--> target
create table seen(entry int, id int, held int, fk int);
create procedure tidy(out result int, out returnMsg text, inout `d$v` text, inout `d$ok` bool, inout `d$at` timestamp(6),
  inout `d$price` decimal(12,4), inout `d$b` blob)
begin
  set `d$v` = upper(`d$v`), `d$ok` = not `d$ok`, `d$at` = `d$at` + interval 1 hour, `d$b` = concat(`d$b`, x'ff');
  if `d$v` = 'BAD' then set result = 7, returnMsg = 'No such thing'; end if;
end;
create procedure note(out result int, out returnMsg text, `s$entry` int, `k$id` int)
  insert into seen select `s$entry`, `k$id`, count(*), @@foreign_key_checks + 0 from item;
--> run
--> source
insert into item select g, 'a', true, '2024-03-10 01:30:00.5+00', 1.5, '\x00' from $SERIES;
--> run
--> expect
select distinct v, ok + 0, cast(at as char), price, hex(b) from item;
--| A|0|2024-03-10 02:30:00.500000|1.50|00FF
--> source
update item set v = 'b';
delete from item;
insert into item(id, v) values (582046, 'bad');
--> stops item 582046 tidy thing
--> expect
select entry, count(*) - $N, min(held = if(entry = 6, $N, $N - id)), min(fk) from seen group by 1 order by 1;
--| 6|0|1|1
--| 8|0|1|1
