-- A DOUBLE cannot hold NaN, which must become neither NULL nor zero.
--> servers postgres>mariadb postgres>mysql
--> ways created
--> source
create table reading(id int primary key, volts float8);
insert into reading values (1, 2.25);
--> target
create table reading(id int primary key, volts double);
--> run
--> source
insert into reading values (914062, 'NaN');
--> stops reading 914062
--> expect
select * from reading;
--| 1|2.25
