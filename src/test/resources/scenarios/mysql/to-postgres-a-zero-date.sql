-- It must become neither NULL nor a real day.
--> servers mariadb>postgres mysql>postgres
--> ways created
--> source
create table permit(id int primary key, expires date);
insert into permit values (1, '2031-05-06');
--> run
--> source
set sql_mode = ''; insert into permit values (730096, '0000-00-00');
--> stops permit 730096
--> expect
select id from permit;
--| 1
