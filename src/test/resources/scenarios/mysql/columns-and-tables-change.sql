-- Rows in each shape, between statements that change it.
--> servers mariadb mysql>postgres
--> ways live
--> schema
create table pair(id int primary key, a int, b int);
--> source
insert into pair values (1, 10, 20);
--> equal
--> source
insert into pair values (2, 11, 21);
alter table pair modify b int after id, add label varchar(4) not null default 'none';
insert into pair(id, a, b) values (3, 12, 22);
alter table pair change a first_one bigint, modify label varchar(9);
update pair set first_one = 5000000000, label = null where id = 1;
--> equal
--> source
create table spoor_shadow like pair;
alter table spoor_shadow add tax int not null default 0, drop b;
insert into spoor_shadow select id, first_one, label, id * 2 from pair;
rename table pair to spoor_former, spoor_shadow to pair;
drop table spoor_former;
insert into pair(id) values (4);
--> equal
