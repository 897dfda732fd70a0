-- A new slot would begin after the row that waited in the old one.
--> ways created prepared
--> schema
create table letter(id int primary key);
--> source
insert into letter values (10);
--> run
--> source
insert into letter values (20);
select pg_drop_replication_slot('spoor_$SOURCE');
insert into letter values (30);
--> stops slot spoor_$SOURCE
--> expect
table letter;
--| 10
