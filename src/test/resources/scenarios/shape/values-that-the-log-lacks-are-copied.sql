--> ways created prepared live polled
--> schema
create table pipe(id int primary key, bore numeric(5,2) not null, code text);
--> source
insert into pipe values (1, 1.25, 'x');
--> equal
--> source
alter table pipe add token uuid not null default gen_random_uuid();
--> equal
--> source
alter table pipe alter bore type bigint using bore * 100, alter code type int using length(code), alter id type bigint;
insert into pipe values (5000000000, 12);
--> equal
--> source
alter table pipe add twice bigint generated always as (bore * 2) stored;
--> equal
--> source
alter table pipe alter id type text using 'p' || id;
--> equal
