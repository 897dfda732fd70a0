-- PostgreSQL cannot say whether the source takes the two spellings for the same.
--> servers mariadb>postgres
--> ways created
--> source
create table town(name varchar(9) primary key);
create table street(id int primary key, town varchar(9), foreign key (town) references town(name) on delete cascade);
insert into town values ('Malmö');
insert into street values (1, 'Malmö'), (8264, 'Malmo');
--> run
--> source
delete from town;
--> stops street 8264 collation
--> steps cdc-filter:cascades?mode=force
--> run
--> expect
select id from street;
--| 8264
