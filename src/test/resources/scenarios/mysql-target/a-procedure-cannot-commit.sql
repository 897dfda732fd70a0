-- DDL would commit the first half of the source's transaction.
--> servers postgres>mariadb postgres>mysql
--> ways created
--> steps cdc-exit:procedure:shape?events=afterInsert
--> schema
create table item(id int primary key);
--> target
create procedure shape(out result int, out returnMsg text, `a$id` int) if `a$id` = 5 then create table made(n int); end if;
--> run
--> source
insert into item values (0);
insert into item select generate_series(1, 9);
--> stops item (5) commit DDL
--> expect
select id from item;
--| 0
