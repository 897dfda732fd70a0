--> ways created
--> schema
create table door(id int primary key, width int);
--> run
--> source
alter table door rename width to breadth;
insert into door values (1, 90);
--> stops door
