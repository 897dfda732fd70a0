--> ways created polled
--> source-option tables=first
--> schema
create table first(id int primary key);
create table second(id int primary key);
--> source
insert into second values (1);
--> run
--> source
insert into first values (1);
insert into second values (2);
--> source-option tables=first,second
--> equal
