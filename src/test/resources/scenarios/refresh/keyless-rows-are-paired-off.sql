--> servers postgres mariadb
--> ways created
--> schema
create table visit(page char(8), seconds int);
--> source postgres
alter table visit replica identity full;
--> target
create table visit(page char(8), seconds int, remark varchar(9));
--> source
insert into visit values ('home', 1), ('home', 1), ('cart', null), ('cart', null), ('help', 3);
--> run
--> target
delete from visit;
insert into visit values ('home', 1, 'mine'), ('cart', null, 'mine'), ('cart', null, 'mine'), ('cart', null, 'mine'), ('help', 4, 'mine');
--> refresh visit
--| 3 unchanged, 2 written, 2 extra and kept.
--| undecided
--> refresh visit --delete-extra
--| 5 unchanged, 0 written, 2 deleted.
--> equal
--> expect
select count(remark) from visit where page = 'home';
--| 1
