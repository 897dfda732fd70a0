-- The publication looks as it did, but a delete went by meanwhile.
--> ways created
--> schema
create table pass(id int primary key);
--> source
insert into pass values (1), (2);
--> run
--> source
alter publication spoor_$SOURCE set (publish = 'insert');
delete from pass where id = 1;
alter publication spoor_$SOURCE set (publish = 'insert, update, delete, truncate');
--> equal-or-stops publication
