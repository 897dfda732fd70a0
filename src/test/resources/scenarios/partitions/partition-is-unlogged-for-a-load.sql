-- Rows that are loaded while a partition is unlogged never reach the log.
--> ways created
--> schema
create table load(id int primary key) partition by range (id);
create table load_low partition of load for values from (0) to (100);
--> source
insert into load values (1);
--> run
--> source
alter table load_low set unlogged; insert into load values (2); alter table load_low set logged;
--> equal
--> source
create unlogged table load_high partition of load for values from (100) to (200);
insert into load values (101); alter table load_high set logged;
--> equal
