--> ways created
--> schema
create table roamer(id int primary key);
--> run
--> source
alter publication spoor_$SOURCE drop table roamer;
insert into roamer values (1);
alter publication spoor_$SOURCE add table roamer;
insert into roamer values (2);
--> equal-or-stops roamer
