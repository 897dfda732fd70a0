--> ways created
--> schema
create table desk(id int primary key, drawers int);
--> run
--> source
alter table desk drop drawers;
insert into desk values (1);
--> stops desk
