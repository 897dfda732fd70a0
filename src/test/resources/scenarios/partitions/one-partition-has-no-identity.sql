-- The root's replica identity does not pass to its partitions.
--> ways created
--> schema
create table click(day int) partition by list (day);
create table click_bare partition of click default;
alter table click replica identity full;
--> source
insert into click values (1);
--> stops click_bare
--> source
delete from click;
