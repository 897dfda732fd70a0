-- Going on from the oldest file that is left would skip a change.
--> servers mariadb mysql
--> ways created
--> schema
create table ticket(id int primary key);
insert into ticket values (70);
--> run
--> source
insert into ticket values (71);
--> purge
--> source
insert into ticket values (72);
--> stops purged
--> expect
select * from ticket;
--| 70
