-- The exits have started by the time that the table is created.
--> servers postgres mariadb
--> ways created
--> schema
create table early(id int primary key);
--> target
create table seen(id int);
--> target postgres
create procedure note(out result int, out returnMsg text, k$id int) language plpgsql as 'begin insert into seen values (k$id); end';
--> target mariadb
create procedure note(out result int, out returnMsg text, k$id int) insert into seen values (k$id);
--> steps cdc-exit:procedure:note?events=afterInsert
--> run
--> source
create table late(id int primary key);
insert into late values (2);
--> run
--> expect
select id from seen join late using (id);
--| 2
