-- The binlog has prepared XA work before its fate is known. It also has rows that a savepoint took back, once the
-- transaction has done something that cannot be taken back.
--> servers mariadb mysql
--> ways created
--> schema
create table booking(id int primary key);
create table diary(id int primary key) engine = MyISAM;
--> run
--> source
xa start 'lost'; insert into booking values (11); xa end 'lost'; xa prepare 'lost'; xa rollback 'lost';
xa start 'kept'; insert into booking values (12); xa end 'kept'; xa prepare 'kept'; xa commit 'kept';
xa start 'short'; insert into booking values (13); xa end 'short'; xa commit 'short' one phase;
--> source mariadb
begin; insert into booking values (21); savepoint doubt;
insert into booking values (22); delete from booking where id = 21; insert into diary values (5);
rollback to savepoint doubt; insert into booking values (23); commit;
--> source mysql
begin; insert into booking values (21); savepoint doubt;
insert into booking values (22); delete from booking where id = 21; create temporary table scratch(n int);
rollback to savepoint doubt; insert into booking values (23); commit;
--> equal
--> expect
select group_concat(id order by id) from booking;
--| 12,13,21,23
