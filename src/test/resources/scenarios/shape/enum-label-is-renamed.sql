-- Stored rows now read differently, with no change in the stream.
--> ways created polled
--> schema
create type size as enum ('small', 'big');
create table shirt(id int primary key, size size);
--> source
insert into shirt values (1, 'big');
--> run
--> source
alter type size rename value 'big' to 'large';
--> equal
--> source
begin;
alter type size rename value 'large' to 'huge';
alter type size add value 'large';
commit;
--> equal
