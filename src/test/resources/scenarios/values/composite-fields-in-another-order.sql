-- A composite's text has no names, so its values would trade places.
--> ways created
--> schema
create type spot as (north int, east int); create table buoy(id int primary key, at spot);
--> target
create type spot as (east int, north int); create table buoy(id int primary key, at spot);
--> source
insert into buoy values (1, (54, 8));
--> stops buoy position
