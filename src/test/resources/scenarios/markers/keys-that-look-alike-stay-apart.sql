--> ways polled
--> schema
create table locker(hall text, door text, content int, primary key (hall, door));
--> run
--> source
insert into locker values ('x||y', 'z', 1), ('x', 'y||z', 2), ('9', 'a', 3), ('009', 'a', 4), ('', '', 5),
  ('NULL', '{"a",b}', 6), (E'tab\there', E'back\\slash\n', 7), ('a,b', 'c', 8), ('a', 'b,c', 9);
--> run
--> source
delete from locker where content in (1, 3, 7, 8);
update locker set content = content + 100;
--> equal
