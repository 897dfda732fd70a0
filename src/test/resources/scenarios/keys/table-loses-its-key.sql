-- It is taken out of the publication, so that the application can update it again.
--> ways created live polled
--> schema
create table meter(id int primary key, reading int);
--> source
insert into meter values (1, 10);
--> run
--> source
alter table meter drop constraint meter_pkey;
--> stops meter
--> source
update meter set reading = 11;
