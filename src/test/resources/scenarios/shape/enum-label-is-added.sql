--> ways created
--> schema
create type grade as enum ('pass');
create table exam(id int primary key, grade grade);
--> run
--> source
alter type grade add value 'merit';
insert into exam values (1, 'merit');
--> equal-or-stops exam
