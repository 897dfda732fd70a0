-- A truncate keeps its place in its transaction, and takes only the tables that it names.
--> ways copy created prepared polled
--> schema
create table route(id serial primary key);
create table halt(id int primary key, route int references route);
create table driver(id int primary key);
--> source
insert into route select g from generate_series(1, $N) g;
insert into halt select id, id from route;
insert into driver select id from route;
--> run
--> source
begin;
insert into route select -id from route;
insert into driver select -id from driver;
truncate route restart identity cascade;
insert into route select g * 2 - 1 from generate_series(1, $N) g;
commit;
--> equal
