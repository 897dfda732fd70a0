-- The log names a row by a unique index that is not its primary key.
--> ways copy created prepared polled
--> schema
create table vehicle(id int primary key, plate text not null, colour text);
create unique index by_plate on vehicle(plate);
alter table vehicle replica identity using index by_plate;
--> source
insert into vehicle select g * 100 + k, g || '-' || k, 'grey' from generate_series(1, $N) g, generate_series(1, 4) k;
--> run
--> source
update vehicle set id = -id where plate like '%-1';
update vehicle set plate = plate || 'E' where id % 100 = 2;
delete from vehicle where id % 100 = 3;
update vehicle set colour = 'teal';
--> equal
