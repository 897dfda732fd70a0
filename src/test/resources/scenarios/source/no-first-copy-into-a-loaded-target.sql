-- Nothing is copied, so the target's rows are no reason to refuse.
--> ways prepared
--> source-option snapshot=never
--> sink-option conflicts=stop
--> schema
create table seat(id int primary key, taken bool);
insert into seat values (1, false), (2, false);
--> run
--> source
update seat set taken = true where id = 1;
delete from seat where id = 2;
--> equal
