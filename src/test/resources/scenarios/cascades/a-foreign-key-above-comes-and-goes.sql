--> servers mariadb>postgres mysql
--> ways created
--> source
create table artist(id int primary key);
create table album(id int primary key, artist int);
create table track(id int primary key, album int, foreign key (album) references album(id) on delete cascade);
insert into artist values (1), (2);
insert into album values (1, 1), (2, 2);
insert into track values (11, 1), (21, 2);
--> run
--> source
alter table album add constraint made foreign key (artist) references artist(id) on delete cascade;
delete from artist where id = 1;
alter table album drop foreign key made;
--> equal
--> source-option tables=track
--> run
--> source
alter table album add constraint made foreign key (artist) references artist(id) on delete cascade;
delete from artist where id = 2;
alter table album drop foreign key made;
--> run
--> expect
select count(*) from track;
--| 0
