-- ALTER TYPE with USING changes every row, keeps the type, and puts nothing in the stream.
--> ways created live polled
--> schema
create table distance(id int primary key, length int);
--> source
insert into distance values (1, 3);
--> run
--> source
alter table distance alter length type int using length * 1000;
--> equal
