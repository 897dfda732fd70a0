-- Each type gets one that holds its extremes, and keys that differ only in case or trailing spaces stay apart.
--> servers postgres>mariadb postgres>mysql
--> ways created
--> schema
create type mood as enum ('sad', 'ok');
create table "订单.Q`1"(k text, b bytea, "it's a?b" numeric, wide numeric(80,40), r real, d float8, ok bool, u uuid, c char(3),
  day date, at timestamptz, wall timestamp(3), t time, span interval, j jsonb, list int[], m mood, primary key (k, b));
create table roomy(id int primary key, a varchar(9000), b varchar(9000), c varchar(9000));
--> run
--> source
insert into "订单.Q`1" select k || g, '\x00275c', 1e34 + 1e-30, 1e39 + 1e-40, 3.4028235e38, 5e-324, g % 2 = 0,
  '00112233-4455-4677-8899-aabbccddee00', 'a', '0001-01-01', '9999-12-31 23:59:59.999999+00', '2024-03-10 02:30:00.5', '24:00',
  '-1 year 2 days', '{"v": 1.50000000000000000001}', '{1,NULL}', 'ok'
  from $SERIES, unnest(array['a', 'A', E'\\N\t''\n🐫']) k;
insert into "订单.Q`1"(k, b) values ('a1 ', '\x00275c'), ('', '');
insert into roomy values (0, repeat('🐫', 9000), 'b ', null);
--> run
--> source
update "订单.Q`1" set r = 16777215, ok = null where k like 'a%';
delete from "订单.Q`1" where k like 'A%';
--> run
--> expect
select concat('[', k, ']'), hex(b), `it's a?b`, r + 0e0, ok, concat(c, '|'), cast(at as char), cast(wall as char), cast(t as char), span, j, list, m
  from `订单.Q``1` where k in ('a1', 'A1', 'a1 ') order by k;
--| [a1]|00275C|10000000000000000000000000000000000.000000000000000000000000000001|16777215|NULL|a  ||9999-12-31 23:59:59.999999|2024-03-10 02:30:00.500|24:00:00.000000|-1 years +2 days|{"v": 1.50000000000000000001}|{1,NULL}|ok
--| [a1 ]|00275C|NULL|16777215|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL
--> expect
select count(*) - $N, min(wide), min(d), min(r + 0e0) from `订单.Q``1` where hex(k) like '5C4E09270AF09F90AB%';
--| 0|1000000000000000000000000000000000000000.0000000000000000000000000000000000000001|5e-324|3.4028234663852886e38
--> expect
select id, char_length(a), concat(b, '|') from roomy;
--| 0|9000|b |
