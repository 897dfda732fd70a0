--> servers mariadb>postgres
--> ways created
--> source
create table town(name varchar(9) charset latin1 collate latin1_swedish_ci primary key);
create table street(id int primary key, town varchar(9) charset latin1 collate latin1_swedish_ci,
  foreign key (town) references town(name) on delete cascade);
insert into town values ('Lund'), ('Land'), ('Visby');
insert into street values (1, 'Lund'), (2, 'Land'), (8264, 'Visbü');
--> run
--> source
delete from town where name = 'Lund';
--> equal
--> source
delete from town where name = 'Visby';
--> stops street 8264 collation
