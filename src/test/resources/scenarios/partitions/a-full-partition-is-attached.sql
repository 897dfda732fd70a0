-- Its rows were never in the stream.
--> ways created live polled
--> source-option tables=harvest
--> schema
create table harvest(year int primary key) partition by list (year);
create table harvest_1 partition of harvest for values in (1);
--> source
insert into harvest values (1);
--> run
--> source
begin;
create table harvest_2(year int primary key);
insert into harvest_2 values (2);
alter table harvest attach partition harvest_2 for values in (2);
commit;
--> equal
