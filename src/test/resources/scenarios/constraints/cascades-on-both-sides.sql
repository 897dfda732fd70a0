-- The log holds what the source's cascades did, so the target's own must not run.
--> ways prepared
--> schema
create table album(id int primary key, title text);
create table track(id int primary key, album int references album on update cascade on delete cascade);
create table review(id int primary key, album int references album on update set null on delete set null);
--> source
insert into album select g * 100 + k, 'draft' from generate_series(1, $N) g, generate_series(1, 3) k;
insert into track select id, id from album;
insert into review select id, id from album;
--> run
--> sink-option conflicts=stop
--> source
update album set title = 'final';
delete from album where id % 100 = 1;
update album set id = -id where id % 100 = 2;
--> equal
