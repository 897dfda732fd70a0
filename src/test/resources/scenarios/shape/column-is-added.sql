--> ways created live polling
--> schema
create table shelf(id int primary key);
--> run
--> source
alter table shelf add depth int;
insert into shelf values (1, 40);
--> stops shelf
--> expect
select count(*) from shelf;
--| 0
