--> servers postgres postgres>mariadb mariadb>mysql
--> ways live
--> schema
create table item(id int primary key, name varchar(20));
create table other(id int primary key);
--> target
create table item(id int primary key, name varchar(20), remark varchar(20));
--> source
insert into item select g, 'tea' from $SERIES;
insert into other values (1);
--> run
--> target
update item set remark = 'mine';
update item set name = 'stale' where id <= 20;
delete from item where id = 40;
insert into item values (77, 'stray', 'mine');
--> refresh item
--| item: 40 rows.
--| 19 unchanged, 21 written, 1 deleted.
--| settled
--> source
insert into item values (41, 'later');
insert into other values (2);
--> equal
--> expect
select count(remark) from item;
--| 39
