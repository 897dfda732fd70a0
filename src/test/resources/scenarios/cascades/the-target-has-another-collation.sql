-- The source's collation decides, whether the target's finds fewer rows or more.
--> servers mariadb
--> ways created
--> source
create table genre(name varchar(9) primary key) collate utf8mb4_general_ci;
create table book(id int primary key, genre varchar(9), foreign key (genre) references genre(name) on delete cascade) collate utf8mb4_general_ci;
create table shelf(id int primary key, code varchar(9) unique) collate utf8mb4_nopad_bin;
create table slot(id int primary key, code varchar(9), foreign key (code) references shelf(code) on delete cascade) collate utf8mb4_nopad_bin;
insert into genre values ('Crime'), ('Verse'); insert into book values (1, 'Crime'), (2, 'CRIME'), (3, 'verse');
insert into shelf values (1, 'a'), (2, 'A'); insert into slot values (1, 'a'), (2, 'A');
--> target
create table book(id int primary key, genre varchar(9)) collate utf8mb4_nopad_bin;
create table slot(id int primary key, code varchar(9)) collate utf8mb4_general_ci;
--> run
--> source
delete from genre where name = 'Crime';
delete from shelf where id = 1;
--> equal
