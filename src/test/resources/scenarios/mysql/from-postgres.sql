-- Everyday types, and values too long for TEXT that an update leaves out of the log.
--> servers postgres>mariadb postgres>mysql
--> ways created
--> source
create table asset(id bigint primary key, exact numeric(32,12), twice float8, live boolean, tag uuid, doc jsonb, raw bytea,
  said text, instant timestamptz, wall timestamp);
insert into asset values (9007199254741001, -98765432109876543210.000000000007, 1 / 3::float8, true,
  'fedcba98-7654-4321-8fed-cba987654321', '{"n": 9007199254741003}', '\x5c00fe', '🦊\ ', '2024-04-06 13:30:00.000009+00',
  '2024-09-29 03:00:00.25');
create table essay(id int primary key, draft int, body text);
alter table essay alter body set storage external;
insert into essay values (1, 1, repeat('e', 66000)), (2, 1, repeat('f', 77000));
--> run
--> source
insert into asset select id + 2, -exact, twice, false, tag, doc, raw, said, instant + '1 hour', wall from asset;
begin;
update essay set draft = 2 where id = 2;
update essay set id = 15 where id = 1;
insert into essay values (3, 1, repeat('g', 88000));
update essay set draft = 3 where id = 3;
commit;
--> run
--> expect
select id, exact, twice, live + 0, tag, json_value(doc, '$.n'), hex(raw), hex(said), concat(instant), concat(wall) from asset order by id;
--| 9007199254741001|-98765432109876543210.000000000007|0.3333333333333333|1|fedcba98-7654-4321-8fed-cba987654321|9007199254741003|5C00FE|F09FA68A5C20|2024-04-06 13:30:00.000009|2024-09-29 03:00:00.250000
--| 9007199254741003|98765432109876543210.000000000007|0.3333333333333333|0|fedcba98-7654-4321-8fed-cba987654321|9007199254741003|5C00FE|F09FA68A5C20|2024-04-06 14:30:00.000009|2024-09-29 03:00:00.250000
--> expect
select id, draft, char_length(body), right(body, 2) from essay order by id;
--| 2|2|77000|ff
--| 3|3|88000|gg
--| 15|1|66000|ee
