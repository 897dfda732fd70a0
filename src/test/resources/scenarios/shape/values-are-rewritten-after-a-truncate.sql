-- The truncate in the stream explains one new file of the table, but not the second.
--> ways created
--> schema
create table load(id int primary key, mass int);
--> run
--> source
truncate load;
insert into load values (1, 3);
alter table load alter mass type int using mass * 1000;
--> equal
