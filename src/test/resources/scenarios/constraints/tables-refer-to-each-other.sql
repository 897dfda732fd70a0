-- No order of whole tables satisfies the foreign keys.
--> ways prepared
--> schema
create table country(id int primary key, capital int);
create table city(id int primary key, country int not null references country, twin int references city);
alter table country add foreign key (capital) references city;
--> source
insert into country select g from generate_series(1, $N) g;
insert into city select id, id, $N + 1 - id from country;
update country set capital = id;
--> run
--> source
begin;
insert into country select -id from country;
insert into city select id, id from country where id < 0;
update country set capital = -abs(id);
delete from city where id > 0;
delete from country where id > 0;
commit;
--> equal
