-- It takes the rows as it is, and a table that Spoor did not write becomes no partition.
--> ways created
--> schema
create table meter(zone int primary key) partition by range (zone);
--> target
create table meter(zone int primary key) partition by range (zone);
create table low partition of meter for values from (0) to (100);
create table meter_100(zone int primary key);
insert into meter_100 values (101);
--> run
--> source
create table meter_1 partition of meter for values from (1) to (2);
create table meter_100 partition of meter for values from (100) to (200);
insert into meter values (1), (100);
--> run
--> expect
select zone, tableoid = 'low'::regclass from meter union all select zone, null from meter_100 order by 1;
--| 1|t
--| 100|f
--| 101|NULL
