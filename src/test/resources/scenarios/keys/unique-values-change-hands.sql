-- The net changes would collide under the second unique index.
--> schema
create table member(id int primary key, handle text not null unique);
--> source
insert into member select g * 100 + k, g || '@' || k from generate_series(1, $N) g, generate_series(1, 3) k;
--> run
--> source
begin;
update member set handle = id / 100 || '@parked' where id % 100 = 2;
update member set handle = id / 100 || '@2' where id % 100 = 1;
update member set handle = id / 100 || '@1' where id % 100 = 2;
update member set handle = id / 100 || '@gone' where id % 100 = 3;
insert into member select g * 100, g || '@3' from generate_series(1, $N) g;
commit;
--> equal
