-- Types and collations that only one has, a prefix as key, an ENUM's error value, and a column that the target computes.
--> servers mariadb>mysql mysql>mariadb
--> ways created
--> schema mariadb
create table odd(k text collate utf8mb4_uca1400_ai_ci, u uuid, i inet6, j json, n decimal(40,35), primary key (k(10)));
--> schema mysql
create table odd(k text collate utf8mb4_0900_ai_ci, u char(36), i varchar(9) charset gb18030, j json, n decimal(40,30), primary key (k(10)));
--> schema
create table lax(e enum('a', 'b'), p point, f float(7,3), y year, b bit(9), twice int as (y * 2) stored);
--> target
create table lax(e enum('a', 'b'), p point, f float(7,3), y year, b bit(9), twice int as (y * 2) stored);
--> run
--> source
set sql_mode = '';
insert into odd select concat('k', g), '00112233-4455-4677-8899-aabbccddee00', '::1', '{"a": 0.1}', 1e-30 from $SERIES;
insert into lax(e, p, f, y, b) select e, point(g, 1), 0.1, 0, 257 from $SERIES, (select 'wrong' e union select 'a' union select 'b') labels;
--> run
--> source
update odd set k = upper(k);
update odd set j = '[]';
set sql_mode = '';
update lax set y = 2000 where e = '';
delete from lax where e = 'a';
--> run
--> expect
select count(*) - $N, min(k), min(u), min(i), min(cast(j as char)), sum(n = 1e-30) - $N from odd;
--| 0|K1|00112233-4455-4677-8899-aabbccddee00|::1|[]|0
--> expect
select e + 0, count(*) - $N, min(st_x(p)), min(f), min(y + 0), min(b + 0), min(twice) from lax group by 1 order by 1;
--| 0|0|1|0.100|2000|257|4000
--| 2|0|1|0.100|0|257|0
