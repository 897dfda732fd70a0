--> ways created polled
--> schema
create table meter(id int primary key) partition by range (id);
create table meter_low partition of meter for values from (0) to (10);
create table meter_high partition of meter for values from (10) to (20);
--> source
insert into meter values (1), (11);
--> equal
--> source
alter table meter add unit text default 'kWh';
insert into meter values (2, 'J');
--> equal
--> source
alter table meter detach partition meter_high;
insert into meter_high values (12);
--> equal
