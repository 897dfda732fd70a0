-- PostgreSQL's text cannot hold it, and nobody has asked for it to be removed.
--> servers mariadb>postgres mysql>postgres
--> ways created
--> source
create table tag(id int primary key, word varchar(12));
insert into tag values (1, 'plain');
--> run
--> source
insert into tag values (520417, 'cut\0here');
--> stops tag 520417
--> expect
select id from tag;
--| 1
