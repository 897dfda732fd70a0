-- Each row arrives twice: by the first copy, and as its twin through the log. The JVM's zone is Pacific/Chatham, where
-- 2024-04-06 13:30 and 14:30 UTC have the same local time, and 2024-09-29 03:00 does not exist.
--> servers mariadb mysql
--> ways created prepared
--> schema
create table gauge(id int primary key, single float, twice double, exact decimal(65,30));
create table counter(id bigint unsigned primary key, word int unsigned, mid mediumint unsigned, low mediumint,
  level tinyint(1), bits bit(13), days set('mo','tu','we','th','fr','sa','su','eve','noon'), kind enum('a,b','o''clock','甲'));
create table greeting(id int primary key, zh varchar(8) charset gbk, west varchar(8) charset latin1,
  wide text charset utf8mb4, fixed char(3) charset ucs2);
create table remark(id int primary key, said varchar(30) default 'nothing', doc json);
create table shift(id int primary key, whole time, tenths time(1), micros time(6));
create table moment(id int primary key, instant timestamp(6) null, wall datetime(6));
create table ledger(id int primary key, day date not null, wall datetime, instant timestamp null, yr year);
--> source
insert into gauge values (1, 8388609, 1e0 / 3, -98765432109876543210987654321098765.100000000000000000000000000009),
  (2, 3.1415927, -1.7976931348623157e308, 0.000000000000000000000000000007);
insert into counter values (18446744073709551605, 4294967294, 16777214, -8388607, 9, b'1000000000101', 'mo,noon', '甲'),
  (9223372036854775808, 2147483649, 8388609, -2, -100, b'10', '', 'o''clock');
insert into greeting values (1, '分店汇总', _latin1 x'8DFC9C', '🦊𡈽', '店');
insert into remark values (1, null, null), (2, 'NULL', 'null'), (3, '', '""'), (4, '\\N', '[]'),
  (5, 'x\0y', '"x\\u0000y"'), (6, '\\''"\n\r\t\Z', '{ "p": 2.50 }'), (7, 'to be cleared', '0');
insert into shift values (1, '-00:00:59', '-00:00:00.1', '-250:59:58.999999'), (2, '838:59:59', '48:00:00.5', '00:00:00.000002'),
  (3, '-838:59:59', '-02:00:00', '24:00:00');
set time_zone = '-03:00';
insert into moment values (1, '2024-04-06 10:30:00.000009', '2024-09-29 03:00:00'),
  (2, '2024-04-06 11:30:00.000009', '1582-10-07 12:00:00'), (3, '2038-01-19 00:14:07.999999', '0001-02-03 00:00:00');
set sql_mode = '';
insert into ledger values (1, '0000-00-00', '0000-00-00 00:00:00', '0000-00-00 00:00:00', 0),
  (2, '1999-00-00', '1970-01-01 00:00:00', null, 2155), (3, '1999-12-00', null, from_unixtime(2), null);
--> run
--> source
set sql_mode = '', time_zone = '+09:30';
insert into gauge select id + 10, single, twice, exact from gauge;
insert into counter select id + 10, word, mid, low, level, bits, days, kind from counter;
update counter set kind = 'a,b' where id = 18446744073709551605;
insert into greeting select id + 10, zh, west, wide, fixed from greeting;
update greeting set zh = '汇总' where id = 1;
insert into remark select id + 10, said, doc from remark;
update remark set said = null where id = 7;
insert into shift select id + 10, whole, tenths, micros from shift;
insert into moment select id + 10, instant, wall from moment;
insert into ledger select id + 10, day, wall, instant, yr from ledger;
update ledger set day = '0000-00-00' where id = 3;
--> equal
--> expect
select single + 0e0, twice, exact from gauge where id in (1, 12) order by id;
--| 8388609|0.3333333333333333|-98765432109876543210987654321098765.100000000000000000000000000009
--| 3.1415927410125732|-1.7976931348623157e308|0.000000000000000000000000000007
