-- With snapshot=never only later changes arrive.
--> ways created prepared polled
--> source-option snapshot=never
--> schema
create table event(id int primary key, state text);
--> source
insert into event values (1, 'before'), (2, 'before');
--> run
--> source
insert into event values (3, 'after');
update event set state = 'touched' where id = 2;
--> run
--> expect
select * from event order by id;
--| 2|touched
--| 3|after
