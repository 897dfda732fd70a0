-- Two rows trade a value, one takes that of a row that is gone, and one that of a row that comes later.
--> servers postgres postgres>mariadb
--> ways polled
--> schema
create table member(id int primary key, mail varchar(20));
--> target postgres
create table member(id int primary key, mail varchar(20), remark varchar(20));
create unique index on member(lower(mail));
--> target mariadb
create table member(id int primary key, mail varchar(20) unique, remark varchar(20));
--> source
insert into member values (1, 'a'), (2, 'b'), (3, 'c'), (4, 'd'), (5, 'e'), (6, 'f');
--> run
--> target
delete from member;
insert into member values (1, 'b', 'one'), (2, 'a', 'two'), (4, 'x', 'four'), (5, 'd', 'five'), (6, 'f', 'six'), (9, 'c', 'nine');
--> refresh member
--| 1 unchanged, 5 written, 1 deleted.
--> equal
--> expect
select concat(id, mail, coalesce(remark, '-')) from member order by id;
--| 1aone
--| 2btwo
--| 3c-
--| 4dfour
--| 5efive
--| 6fsix
