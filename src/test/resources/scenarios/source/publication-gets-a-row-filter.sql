--> ways created
--> schema
create table vote(id int primary key);
--> run
--> source
alter publication spoor_$SOURCE set table vote where (id > 5);
insert into vote values (1), (9);
--> equal-or-stops publication
