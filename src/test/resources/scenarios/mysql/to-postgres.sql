-- Each row arrives by the first copy, and its twin through the log.
--> servers mariadb>postgres mysql>postgres
--> ways created
--> source
create table gauge(id bigint unsigned primary key, word int unsigned, byte tinyint unsigned, level tinyint(1),
  exact decimal(45,22), twice double);
create table greeting(id int primary key, zh varchar(8) charset gbk, west varchar(8) charset latin1, wide text,
  kind enum('a,b','甲'), days set('mo','tu','we'), raw blob);
create table moment(id int primary key, instant timestamp(6) null, wall datetime(6), span time(6));
insert into gauge values (18446744073709551605, 4294967294, 200, -100, -99999999999999999999999.0000000000000000000007, 1e0 / 3);
insert into greeting values (1, '分店汇总', _latin1 x'8DFC9C', '🦊\\N', 'a,b', 'mo,we', x'5C00FE');
set time_zone = '-03:00';
insert into moment values (1, '2024-04-06 10:30:00.000009', '2024-09-29 03:00:00', '-250:59:58.999999'),
  (2, '2024-04-06 11:30:00.000009', '1582-10-07 12:00:00.5', '-00:00:00.1'), (3, null, null, '838:59:59');
--> run
--> source
insert into gauge select id + 10, word, byte, level, exact, 2e-290 from gauge;
update gauge set byte = 255 where id = 18446744073709551605;
insert into greeting select 2, zh, west, wide, '甲', 'tu', raw from greeting;
insert into moment select id + 10, instant, wall, span from moment;
--> run
--> expect
select * from gauge order by id;
--| 18446744073709551605|4294967294|255|-100|-99999999999999999999999.0000000000000000000007|0.3333333333333333
--| 18446744073709551615|4294967294|200|-100|-99999999999999999999999.0000000000000000000007|2e-290
--> expect
select zh, convert_to(west, 'UTF8'), wide, kind, days, raw from greeting order by id;
--| 分店汇总|\xc28dc3bcc593|🦊\N|a,b|mo,we|\x5c00fe
--| 分店汇总|\xc28dc3bcc593|🦊\N|甲|tu|\x5c00fe
--> expect
select count(*), instant, wall, span from moment group by 2, 3, 4 order by min(id);
--| 2|2024-04-06 13:30:00.000009+00|2024-09-29 03:00:00|-250:59:58.999999
--| 2|2024-04-06 14:30:00.000009+00|1582-10-07 12:00:00.5|-00:00:00.1
--| 2|NULL|NULL|838:59:59
