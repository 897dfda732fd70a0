--> servers postgres>mariadb
--> ways created
--> schema
create table room(number int primary key, wing text not null, free bool, a int, b int);
insert into room values (1, 'east', true, 1, 2);
--> run
--> source
alter table room drop constraint room_pkey, add primary key (wing, number), alter free type text;
insert into room values (1, 'west', 'no', 3, 4);
--> equal
--> source
alter table room rename a to c;
alter table room rename b to a;
alter table room rename c to b;
--> equal
--> expect
select count(*) from spoor_writer;
--| 1
