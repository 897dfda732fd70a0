-- It arrives as a truncate, and not as a new copy.
--> ways polled
--> schema
create table tray(id int primary key, item text);
--> target
create table tray(id int primary key, item text, remark text);
--> source
insert into tray select g, 'stale' from generate_series(1, $N) g;
--> run
--> source
update tray set item = 'doomed';
truncate tray;
insert into tray values (2, 'fresh');
--> equal
--> source
truncate tray;
--> equal
