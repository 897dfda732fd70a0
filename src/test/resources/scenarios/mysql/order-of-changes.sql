-- What merging a transaction's changes by key could get wrong, under names that need quoting.
--> servers mariadb mysql
--> ways created prepared
--> schema
create table `库存.B``2`(`货号` int primary key, `order` varchar(12), `ok?` int, `Bob's "Count"` int);
create table locker(id int primary key, holder varchar(12) not null unique);
create table tick(n int, word varchar(5), share float);
--> source
insert into `库存.B``2` values (1, 'nut', 1, 1), (2, 'bolt', 2, 2), (3, 'pin', 3, 3), (7, 'rod', 7, 7), (8, 'cog', 8, 8);
insert into locker values (1, 'ann'), (2, 'bo'), (3, 'cy');
insert into tick values (4, null, 0.7), (4, null, 0.7), (4, null, 0.7), (5, 'up', null), (5, 'UP', null), (5, 'up ', null);
--> run
--> source
begin;
insert into `库存.B``2` select 100 + g, 'filler', g, g from $SERIES;
update `库存.B``2` set `ok?` = 11 where `货号` = 1;
update `库存.B``2` set `货号` = 40 where `货号` = 1;
delete from `库存.B``2` where `货号` = 2;
insert into `库存.B``2` values (2, 'bolt again', 0, 0), (5, 'fleeting', 0, 0);
delete from `库存.B``2` where `货号` = 5;
replace into `库存.B``2` values (3, 'new pin', 0, 0);
insert into `库存.B``2` values (3, 'unused', 0, 0) on duplicate key update `货号` = 60;
update `库存.B``2` set `货号` = `货号` + 1 where `货号` in (7, 8) order by `货号` desc;
insert into `库存.B``2` values (7, 'newcomer', 0, 0);
insert into locker select 100 + g, concat('guest', g) from $SERIES;
update locker set holder = 'nobody' where id = 2;
update locker set holder = 'bo' where id = 1;
update locker set holder = 'ann' where id = 2;
delete from locker where id = 3;
insert into locker values (9, 'cy');
insert into tick select g, 'more', 0.7 from $SERIES;
delete from tick where n = 4 and word is null limit 1;
update tick set n = 6 where n = 4 and word is null limit 1;
delete from tick where cast(word as binary) = 'UP';
commit;
--> equal
