--> ways created live polled
--> schema
create table member(id int primary key, pin text, motto text);
--> source
insert into member values (1, '4711', 'onward');
--> equal
--> source
begin; alter table member rename pin to spare; alter table member rename motto to pin; alter table member rename spare to motto; commit;
--> equal
