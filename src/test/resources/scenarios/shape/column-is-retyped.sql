--> ways created polled
--> schema
create table pipe(id int primary key, bore int);
--> run
--> source
alter table pipe alter bore type numeric;
insert into pipe values (1, 12);
--> stops pipe
