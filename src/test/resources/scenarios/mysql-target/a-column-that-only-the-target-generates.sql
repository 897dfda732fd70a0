-- The target would compute its own value, and drop the source's.
--> servers mariadb
--> ways created
--> schema
create table item(id int primary key, price int, twice int as (id * 2) stored);
insert into item(id, price) values (1, 70);
--> target
create table item(id int primary key, price int as (id + 1) stored, twice int as (id * 2) stored);
--> stops price generated
--> target
alter table item modify price int;
--> run
