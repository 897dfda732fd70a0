--> ways created live polling
--> source-option schemaChanges=stop
--> schema
create table shelf(id int primary key);
--> source
insert into shelf values (1);
--> equal
--> source
alter table shelf add depth int default 30;
insert into shelf values (2, 40);
--> stops shelf schemaChanges=stop depth
--> expect
table shelf;
--| 1
--> target
alter table shelf add depth int;
--> equal
