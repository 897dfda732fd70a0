-- A parent's own rows are not needed. Those of a table in between are, and adding it mends the stop.
--> servers mariadb>postgres
--> ways created
--> source-option tables=till
--> source
create table region(id int primary key, name varchar(12));
create table shop(id int primary key, region int, foreign key (region) references region(id) on delete cascade on update cascade);
create table till(id int primary key, shop int, foreign key (shop) references shop(id) on delete cascade);
insert into region values (1, 'north'), (2, 'south');
insert into shop values (10, 1), (20, 2);
insert into till values (100, 10), (200, 20);
--> run
--> source
delete from shop where id = 20;
update region set id = 3 where id = 1;
--> run
--> expect
table till;
--| 100|10
--> source
delete from region where id = 3;
--> stops till shop tables
--> source-option tables=till,shop
--> run
--> expect
select count(*) from till;
--| 0
