-- Partitions are created, attached and detached there too, at any depth.
--> ways prepared
--> schema
create table meter(zone int, id int, primary key (zone, id)) partition by range (zone);
create table meter_1 partition of meter for values from (1) to (2);
create table meter_2 partition of meter for values from (2) to (4);
create table spare(id int not null, zone int not null, primary key (zone, id));
--> source
insert into meter values (1, 1), (2, 1);
insert into spare values (1, 9);
--> run
--> source
create table meter_5 partition of meter for values from (5) to (6) partition by list (id);
create table "meter 5:a" partition of meter_5 default;
insert into meter values (5, 1);
--> equal
--> source
alter table meter attach partition spare for values from (9) to (10);
alter table meter detach partition meter_1;
insert into meter_1 values (1, 2);
drop table meter_2;
create table meter_2 partition of meter for values from (3) to (5);
insert into meter values (4, 1), (9, 2);
--> equal
--> expect
select tableoid::regclass, count(*) from meter group by 1 order by min(zone);
--| meter_2|1
--| "meter 5:a"|1
--| spare|2
