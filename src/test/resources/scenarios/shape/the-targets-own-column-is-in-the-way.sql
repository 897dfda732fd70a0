--> ways created
--> schema
create table book(id int primary key, title text);
--> source
insert into book values (1, 'Emma');
--> equal
--> target
alter table book add rating int default 5, add name text default 'mine';
--> source
alter table book add rating int;
--> stops book rating own
--> target
alter table book rename rating to stars;
--> equal
--> source
alter table book rename title to name;
--> stops book name own
--> expect
select title, stars, name from book;
--| Emma|5|mine
