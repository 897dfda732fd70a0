-- No check at the start can see one session's own binlog_format.
--> servers mariadb mysql
--> ways created
--> schema
create table score(id int primary key, points int);
insert into score values (1, 10);
--> run
--> source
set binlog_format = 'STATEMENT';
/* bonus */ update score set points = points * 2;
set binlog_format = 'ROW';
insert into score values (2, 0);
--> stops statement score binlog_format=ROW refresh
--> expect
select * from score;
--| 1|10
--> refresh score
--> run
--> expect
select * from score order by id;
--| 1|20
--| 2|0
