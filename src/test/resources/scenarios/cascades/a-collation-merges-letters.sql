--> servers mariadb>postgres
--> ways created
--> source
create table emperor(name varchar(9) collate utf8mb4_roman_ci primary key);
create table coin(id int primary key, emperor varchar(9) collate utf8mb4_roman_ci,
  foreign key (emperor) references emperor(name) on delete cascade);
insert into emperor values ('Julius');
insert into coin values (1, 'Ivlivs');
--> run
--> source
delete from emperor;
--> stops coin utf8mb4_roman_ci
