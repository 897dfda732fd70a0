--> ways created live
--> schema
create table stays(id int primary key);
create table leaves(id int primary key);
--> source
insert into leaves values (1);
--> run
--> source
alter publication spoor_$SOURCE drop table leaves;
insert into leaves values (2);
insert into stays values (1);
--> equal-or-stops leaves
