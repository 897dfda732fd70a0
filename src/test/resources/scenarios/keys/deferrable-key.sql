-- Within one statement two rows hold the same key. A deferrable key is no replica identity, so the whole row is.
--> schema
create table ranking(place int primary key deferrable, team text);
alter table ranking replica identity full;
--> source
insert into ranking select g, 'team ' || g from generate_series(1, 3 * $N) g;
--> run
--> source
update ranking set place = place + 1;
update ranking set place = 3 * $N + 3 - place;
--> equal
