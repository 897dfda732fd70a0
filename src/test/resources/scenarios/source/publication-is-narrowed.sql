-- The stream no longer has deletes.
--> ways created prepared live
--> schema
create table token(id int primary key);
--> source
insert into token values (1), (2);
--> run
--> source
alter publication spoor_$SOURCE set (publish = 'insert, update, truncate');
delete from token where id = 1;
--> stops publication
