--> ways created polled
--> schema
create table room(number int primary key, floor int not null);
--> source
insert into room values (1, 1);
--> run
--> source
alter table room drop constraint room_pkey, add primary key (floor, number);
insert into room values (1, 2);
--> equal
--> source
alter table room drop constraint room_pkey, add id serial primary key;
update room set number = 7;
--> equal
