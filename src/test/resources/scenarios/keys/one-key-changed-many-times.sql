-- Merging the changes of a key must give what applying each of them gives.
--> schema
create table basket(id int primary key, content text);
--> source
insert into basket select g * 100 + k, 'first' from generate_series(1, $N) g, generate_series(1, 4) k;
--> run
--> source
begin;
delete from basket where id % 100 in (1, 2);
insert into basket select g * 100 + k, 'second' from generate_series(1, $N) g, unnest('{1,2,7,8}'::int[]) k;
update basket set content = content || ', edited';
delete from basket where id % 100 in (2, 3, 7);
update basket set content = content || ' twice' where id % 100 in (4, 8);
commit;
--> run
--> source
begin;
update basket set content = 'moving' where id % 100 = 4;
update basket set id = id + 30 where id % 100 = 4;
update basket set content = 'moved' where id % 100 = 34;
commit;
--> equal
