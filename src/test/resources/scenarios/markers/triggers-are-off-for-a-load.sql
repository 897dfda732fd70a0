--> ways polled
--> schema
create table import(id int primary key);
--> source
insert into import values (1), (2);
--> run
--> source
alter table import disable trigger all;
delete from import where id = 1;
insert into import values (3);
alter table import enable trigger all;
--> equal
--> source
insert into import values (4);
--> equal
