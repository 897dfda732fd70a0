--> servers postgres postgres>mysql
--> ways created
--> steps cdc-filter:datamark
--> schema
create table item(id int primary key, name varchar(9));
--> source
insert into item values (1, 'a'), (2, 'b'), (3, 'c'), (4, 'd');
--> run
--> source
update item set name = 'B' where id = 2;
delete from item where id = 4;
--> run
--> target
update item set mod_time = '2001-01-01';
update item set mod_type = 'D' where id = 3;
insert into item values (5, 'e', 'I', '2001-01-01');
--> refresh item --delete-extra
--| 2 unchanged, 1 written, 1 marked as deleted.
--> expect
select concat(id, mod_type, case when mod_time < '2002-01-01' then ' old' else ' new' end) from item order by id;
--| 1I old
--| 2U old
--| 3I new
--| 4D old
--| 5D new
