-- A copy would write the first row again.
--> ways created live polled polling
--> schema
create type grade as enum ('pass');
create table exam(id int primary key, tag text, room varchar(3) not null, seat int not null, grade grade, mark numeric(4,1));
--> source
insert into exam values (1, null, 'a', 1, 'pass', 1.5);
--> equal
--> target
create table exit_first as select xmin::text as version from exam;
--> source
insert into exam values (2, null, 'b', 2, 'pass', 2);
alter table exam add "Extra 列" text not null default E'it''s \\ 中', add taken timestamptz default '2020-01-01 10:00+02', add list int[] default '{1,2}';
insert into exam values (3, null, 'c', 3, 'pass', 3, 'x', null, null);
--> equal
--> source
alter table exam drop seat;
insert into exam values (4, null, 'd');
alter table exam rename room to hall;
insert into exam values (5, null, 'e');
alter table exam alter hall type varchar(9), alter mark type numeric(8,1);
insert into exam values (6, null, 'long name', 'pass', 1234567.5);
--> equal
--> source
alter type grade add value 'fail' before 'pass';
insert into exam values (7, null, 'g', 'fail');
--> equal
--> source
alter table exam alter hall drop not null;
insert into exam(id) values (8);
--> equal
--> source
create schema archive;
alter table exam rename to test;
alter table test set schema archive;
update archive.test set tag = 'moved' where id = 2;
--> equal
--> expect
select xmin::text = (table exit_first), enum_range(grade) from archive.test where id = 1;
--| t|{fail,pass}
