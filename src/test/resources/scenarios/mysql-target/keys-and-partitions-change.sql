--> servers mariadb
--> ways prepared
--> schema
create table post(id int auto_increment primary key, site int not null);
create table tag(name varchar(5) collate utf8mb4_general_ci primary key, post int, constraint k foreign key (post) references post(id));
create table hit(day date primary key) partition by range (to_days(day)) (partition p0 values less than (to_days('2020-02-01')));
create table own(n int primary key) partition by range (n) (partition p0 values less than (1));
create table other(n int primary key);
--> source
insert into post values (1, 1);
insert into tag values ('a', 1);
--> target
alter table own add partition (partition rest values less than maxvalue);
--> run
--> source
alter table tag drop foreign key k, drop post, modify name varchar(5) collate utf8mb4_bin;
alter table post drop primary key, add primary key (id, site);
alter table hit add partition (partition p1 values less than (to_days('2020-03-01')) comment 'x', partition p2 values less than maxvalue);
alter table own add partition (partition p1 values less than (9));
create or replace table other(code char(1) primary key) select 'x' code;
insert into post values (1, 2);
insert into tag values ('A');
insert into hit values ('2020-02-02'), ('2030-01-01');
insert into own values (5);
--> equal
--> expect
select day from hit partition (p1);
--| 2020-02-02
