-- A serial number 0 stays 0, a timestamp does not set itself, and foreign keys neither block nor cascade.
--> servers postgres>mariadb postgres>mysql
--> ways created
--> schema
create table a_child(id int primary key, parent int);
create table parent(id int primary key, changed timestamptz, n int, label text);
insert into parent select g - 1, '2020-01-01', 0, 'l' || g from $SERIES;
insert into a_child values (1, 0);
--> target
create table parent(ID int auto_increment primary key, Changed timestamp null on update current_timestamp, n int, label varchar(9) unique,
  own int default 7);
create table a_child(id int primary key, parent int, foreign key (parent) references parent(id) on delete cascade);
--> run
--> source
update parent set n = 1;
update parent set label = 'old ' || id;
update parent set label = 'l' || ($N - id);
--> run
--> expect
select min(id), count(*) - $N, min(n), max(year(changed)), min(own), sum(label <> concat('l', $N - id)) from parent;
--| 0|0|1|2020|7|0
--> source
truncate parent;
--> run
--> expect
select (select count(*) from parent), count(*) from a_child;
--| 0|1
