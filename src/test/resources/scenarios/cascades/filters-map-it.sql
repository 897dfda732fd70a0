-- Names, places and marks follow the filters. Another origin's rows, and rows that are marked as deleted, are left alone.
--> servers mariadb>postgres
--> ways created
--> sink-option origin=site:a
--> steps cdc-filter:casetransform?to_upper_case=true cdc-filter:mask?columns=REGION.NAME&with=null cdc-filter:datamark?markcolumn=modtype
--> source
create table region(id int primary key, name varchar(12));
create table shop(id int primary key, region int, foreign key (region) references region(id) on delete cascade on update cascade);
create table till(id int primary key, shop int, foreign key (shop) references shop(id) on delete cascade);
insert into region values (1, 'north'), (2, 'south');
insert into shop values (10, 1), (20, 2);
insert into till values (100, 10), (200, 20);
insert into shop values (21, 2);
--> run
--> target
insert into "SHOP" values ('b', 10, 1, 'I');
--> source
delete from shop where id = 21;
update region set id = 3 where id = 2;
delete from region where id = 1;
--> run
--> expect
select * from "SHOP" union all select * from "TILL" order by 1, 2;
--| a|10|1|D
--| a|20|3|U
--| a|21|2|D
--| a|100|10|D
--| a|200|20|I
--| b|10|1|I
