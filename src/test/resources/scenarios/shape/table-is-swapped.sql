-- Another table takes the name.
--> ways created live polled
--> source-option tables=catalogue
--> schema
create table catalogue(id int primary key, edition text);
--> source
insert into catalogue values (1, 'spring'), (2, 'spring');
--> run
--> source
begin;
create table next_catalogue(like catalogue including all);
insert into next_catalogue values (1, 'autumn');
drop table catalogue;
alter table next_catalogue rename to catalogue;
commit;
--> equal
