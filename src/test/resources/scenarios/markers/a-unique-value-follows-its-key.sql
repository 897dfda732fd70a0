-- Deletes go first, or the row would meet itself under its old key.
--> ways polled
--> schema
create table badge(id int primary key, serial text unique);
--> target
create table badge(id int primary key, serial text unique);
--> source
insert into badge values (9, 'a');
--> run
--> source
update badge set id = 1;
--> equal
