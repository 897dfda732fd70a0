-- A prepared table may have the types that people choose when they migrate. They hold the values that fit, and no others.
--> servers mysql>postgres
--> ways created
--> schema
create table t(id int unsigned primary key, flag tinyint(1), span time, j json, e enum('a','b'), c char(3));
--> target
create type kind as enum('a', 'b');
create table t(id int primary key, flag boolean, span time, j jsonb, e kind, c char(3));
--> run
--> source
insert into t select g, g % 2, '10:00:00', '{"bb":1,"a":[true]}', 'b', 'x' from $SERIES;
--> run
--> expect
select flag, span, j, e, c::text from t where id = 1;
--| t|10:00:00|{"a": [true], "bb": 1}|b|x
--> source
insert into t(id, flag) values (99, 5);
--> stops (id)=(99) flag
