-- Another origin differs only in case, and a copy is merged with the rows that are there.
--> servers postgres>mariadb
--> ways created
--> sink-option origin=branch:b01
--> sink-option existingRows=merge
--> schema
create table item(id int primary key, v text);
insert into item select g, 'source' from $SERIES;
--> target
create table item(branch varchar(9), id int, v text, primary key (branch, id));
insert into item values ('b01', 1, 'old'), ('B01', 100, 'other'), ('b02', 1, 'other');
--> run
--> expect
select count(*) - $N, min(v) from item where branch = 'b01' and id < 100;
--| 0|source
--> source
truncate item;
--> run
--> expect
select branch, id from item order by id;
--| b02|1
--| B01|100
