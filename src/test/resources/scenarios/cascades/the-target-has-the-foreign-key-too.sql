-- A parent that is only updated keeps its children, and so does one that is deleted with the checks off.
--> servers mariadb mysql
--> ways prepared
--> schema
create table album(id int primary key, title varchar(12));
create table track(id int primary key, album int, foreign key (album) references album(id) on delete cascade on update cascade);
--> source
insert into album values (1, 'draft'), (2, 'moved'), (3, 'withdrawn'), (4, 'unchecked');
insert into track values (11, 1), (21, 2), (31, 3), (41, 4);
--> run
--> source
update album set title = 'final' where id = 1;
update album set id = 9 where id = 2;
delete from album where id = 3;
set foreign_key_checks = 0; delete from album where id = 4;
--> equal
--> expect
select * from track order by id;
--| 11|1
--| 21|9
--| 41|4
