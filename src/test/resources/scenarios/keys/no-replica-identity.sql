-- Once published, the table would refuse the application's own updates.
--> schema
create table fine(id int primary key);
create table doodle(line text);
--> source
insert into doodle values ('wavy');
--> stops doodle REPLICA IDENTITY
--> source
update doodle set line = 'straight';
alter table doodle replica identity full;
--> equal
