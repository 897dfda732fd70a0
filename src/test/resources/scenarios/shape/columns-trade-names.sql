-- The target still fits by name, but a filter that hides one of the columns would now hide the other.
--> ways created live polled
--> schema
create table member(id int primary key, pin text, motto text);
--> source
insert into member values (1, '4711', 'onward');
--> equal
--> source
begin; alter table member rename pin to spare; alter table member rename motto to pin; alter table member rename spare to motto; commit;
--> stops member traded
--> expect
select pin from member;
--| 4711
