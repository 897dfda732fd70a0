-- Only tables that match are published and created, and Spoor's own names never match.
--> ways created
--> source-option tables=sale?,archive.*,spoo*
--> schema
create schema archive;
create table sales(id int primary key);
create table sales_2(unkeyed int);
create table archive.anything(id int primary key);
create table spool(id int primary key);
create table spoor_private(id int primary key);
--> run
--> source
insert into sales values (1);
insert into sales_2 values (1);
update sales_2 set unkeyed = 2;
insert into archive.anything values (2);
--> run
--> expect
select relid::regclass::text from pg_stat_user_tables where relname !~ '^spoor_' or relname = 'spoor_private' order by 1;
--| archive.anything
--| sales
--| spool
--> expect
select * from sales, archive.anything;
--| 1|2
