-- An exclusion constraint orders changes just as a unique index does.
--> ways prepared
--> schema
create table booking(id int primary key, during int4range, exclude using gist (during with &&));
--> source
insert into booking select g * 100 + k, int4range(g * 100 + k, g * 100 + k + 1) from generate_series(1, $N) g, generate_series(1, 2) k;
--> run
--> source
begin;
update booking set during = 'empty' where id % 100 = 1;
update booking set during = int4range(id - 1, id) where id % 100 = 2;
update booking set during = int4range(id + 1, id + 2) where id % 100 = 1;
commit;
--> equal
