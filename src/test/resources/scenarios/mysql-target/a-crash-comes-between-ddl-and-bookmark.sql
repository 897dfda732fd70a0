-- The DDL has committed, twice over, before the bookmark can.
--> servers postgres>mariadb mariadb
--> ways created
--> schema
create table room(id int primary key, a int, b varchar(3));
insert into room values (1, 1, 'one');
--> run
--> target
create trigger crash before update on spoor_bookmark for each row
  if new.table_marks <> old.table_marks then signal sqlstate '45000' set message_text = 'crash'; end if;
--> source
alter table room add c int default 7;
alter table room rename column b to d;
alter table room rename to suite;
insert into suite values (2, 2, 'two', null);
--> stops crash
--> target
drop trigger crash;
--> equal
