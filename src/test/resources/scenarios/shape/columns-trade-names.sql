--> ways created
--> schema
create table frame(id int primary key, width int, height int);
--> source
insert into frame values (1, 20, 30);
--> run
--> source
begin;
alter table frame rename width to was_width;
alter table frame rename height to width;
alter table frame rename was_width to height;
commit;
--> equal-or-stops frame
