--> ways created
--> sink-option origin=branch:b01
--> schema
create table sale(id int primary key, total int);
--> target
create table sale(branch char(5), id int, total int, remark text, primary key (branch, id));
insert into sale values ('b02', 1, 7, 'theirs'), ('b02', 3, 7, 'theirs');
--> source
insert into sale values (1, 10), (2, 20);
--> run
--> target
update sale set total = 0, remark = 'mine' where branch = 'b01' and id = 1;
insert into sale values ('b01', 3, 30, 'stray');
--> refresh sale
--| 1 unchanged, 1 written, 1 deleted.
--> expect
select concat_ws(' ', branch::text, id, total, remark) from sale order by 1;
--| b01 1 10 mine
--| b01 2 20
--| b02 1 7 theirs
--| b02 3 7 theirs
