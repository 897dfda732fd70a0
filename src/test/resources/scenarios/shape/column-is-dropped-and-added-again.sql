-- The table looks the same, but the column's values are gone.
--> ways created polled
--> schema
create table board(id int primary key, chalk text);
--> source
insert into board values (1, 'sums');
--> run
--> source
alter table board drop chalk, add chalk text;
insert into board values (2, 'maps');
--> equal
