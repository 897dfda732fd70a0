--> ways created polled
--> schema
create table colour(id int primary key);
--> run
--> source
alter table colour rename to shade;
insert into shade values (1);
--> stops colour
