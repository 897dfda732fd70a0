-- The application's writes go on, and the table is copied again.
--> ways polled polling
--> schema
create table chart(id int primary key, entry text);
--> source
insert into chart values (1, 'a'), (2, 'b');
--> run
--> source
begin;
alter table chart rename id to code;
delete from chart where code = 1;
insert into chart values (3, 'c');
alter table chart rename code to id;
commit;
--> equal
--> source
update chart set entry = 'd';
--> equal
