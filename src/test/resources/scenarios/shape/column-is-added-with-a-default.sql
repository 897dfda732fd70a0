-- Every row has a new value, and the stream has no change.
--> ways created
--> schema
create table bin(id int primary key);
--> source
insert into bin values (1);
--> run
--> source
alter table bin add colour text default 'green';
--> equal-or-stops bin
