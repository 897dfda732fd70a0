-- The old image is the whole row, but the key still finds it.
--> ways created prepared
--> schema
create table profile(id int primary key, settings json, spot point);
alter table profile replica identity full;
--> source
insert into profile select g * 100 + k, '{ }', null from generate_series(1, $N) g, generate_series(1, 3) k;
--> run
--> source
update profile set spot = '(1,2)';
delete from profile where id % 100 = 1;
update profile set id = id - 1 where id % 100 = 2;
--> equal
