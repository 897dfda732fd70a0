--> ways created
--> schema
create table stamp(id int primary key);
--> run
--> source
drop publication spoor_$SOURCE;
insert into stamp values (1);
--> stops publication
