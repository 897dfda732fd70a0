-- The catalog tells only how things are now, and the binlog may be from before.
--> servers mariadb
--> ways created live
--> source
create table album(id int primary key);
create table track(id int primary key, album int);
insert into album values (1), (2), (3);
insert into track values (11, 1), (21, 2), (31, 3);
--> run
--> source
alter table track add constraint owned foreign key (album) references album(id) on delete cascade;
delete from album where id = 1;
--> equal
--> source
delete from album where id = 2;
alter table track drop foreign key owned;
delete from album where id = 3;
--> equal
