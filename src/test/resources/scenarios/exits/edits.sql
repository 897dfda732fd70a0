--> ways created
--> schema
create table t(id int primary key, v text, price numeric, at timestamptz);
--> target
create table t(stamp text, id int primary key, at timestamptz, price numeric, v text);
create procedure edit(out result int, out returnMsg text, inout d$v text, inout d$price real, inout d$at date,
                      inout d$stamp text, s$srcTabId text, s$tgtTabId text, s$entry int) language plpgsql as $$
begin d$v := upper(d$v); d$stamp := s$srcTabId || s$entry; end $$;
create function again(out result int, out returnMsg text, inout d$v text, a$v text) language plpgsql as $$
begin d$v := d$v || '/' || a$v; end $$;
--> steps cdc-exit:procedure:edit cdc-exit:procedure:again?events=beforeUpdate
--> run
--> source
insert into t values (1, 'a', 1234567.123456789, '2024-03-01 10:00:00+00'), (2, null, null, null);
update t set v = 'b', id = 3 where id = 2;
--> run
--> expect
select * from t order by id;
--| t3|1|2024-03-01 10:00:00+00|1234567.123456789|A
--| t5|3|NULL|NULL|B/b
