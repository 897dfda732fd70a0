-- Each key moves into the place that another has just left.
--> ways copy created prepared polled
--> schema
create table queue(place int primary key, who text);
--> source
insert into queue select g * 100 + k, g || '/' || k from generate_series(1, $N) g, generate_series(1, 3) k;
--> run
--> source
begin;
update queue set place = place - 1 where place % 100 = 1;
update queue set place = place - 1 where place % 100 = 2;
update queue set place = place - 1 where place % 100 = 3;
insert into queue select g * 100 + 3, 'late' from generate_series(1, $N) g;
commit;
--> run
--> source
update queue set place = place + 99 where place % 100 = 0;
update queue set place = place - 3 where place % 100 = 3;
update queue set place = place - 96 where place % 100 = 99;
--> equal
