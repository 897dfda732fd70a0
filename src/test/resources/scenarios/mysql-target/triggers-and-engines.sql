-- A table that cannot roll back is refused. So is one with a trigger, until that is allowed: then it sees every change.
--> servers postgres>mariadb
--> ways created
--> schema
create table item(id int primary key, n int);
--> target
create table item(id int primary key, n int) engine = MyISAM;
create table seen(n int);
create trigger watch after update on item for each row insert into seen values (new.n);
--> stops item MyISAM watch triggers=allow
--> target
alter table item engine = InnoDB;
--> sink-option triggers=allow
--> run
--> source
insert into item select g, 0 from $SERIES;
update item set n = 1;
update item set n = 2;
--> run
--> expect
select count(*) - 2 * $N from seen;
--| 0
