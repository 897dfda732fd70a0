--> ways created
--> schema
create table cup(id int primary key, size int);
--> equal
--> target
create view sizes as select size from cup;
--> source
alter table cup drop size;
insert into cup values (1);
--> stops cup DROP depend
--> target
drop view sizes;
--> equal
