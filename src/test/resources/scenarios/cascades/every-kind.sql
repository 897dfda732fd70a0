-- The binlog has none of what these foreign keys do: over several levels, with compound keys and with none, to rows of
-- the same table, and to children that spell their parent otherwise.
--> servers mariadb mysql mariadb>postgres
--> ways created
--> schema
create table region(id int primary key, name varchar(12));
create table shop(region int, n int, primary key (region, n),
  foreign key (region) references region(id) on delete cascade on update cascade);
create table till(id int primary key, region int, shop int,
  foreign key (region, shop) references shop(region, n) on delete cascade on update cascade);
create table receipt(till int, total float, raw varbinary(4), foreign key (till) references till(id) on delete cascade);
create table clerk(id int primary key, till int unique, boss int,
  foreign key (till) references till(id) on delete set null on update set null,
  foreign key (boss) references clerk(id) on delete cascade);
create table badge(id int primary key, till int, foreign key (till) references clerk(till) on update cascade);
create table brand(code varchar(9) primary key) collate utf8mb4_general_ci;
create table product(id int primary key, brand varchar(9),
  foreign key (brand) references brand(code) on delete cascade on update cascade) collate utf8mb4_general_ci;
create table batch(id binary(2), day date, primary key (id, day));
create table crate(id int primary key, batch binary(2), day date,
  foreign key (batch, day) references batch(id, day) on delete cascade on update cascade);
--> source
insert into region select g, 'plain' from (with recursive s(g) as (select 1 union all select g + 1 from s where g < 30) select g from s) thirty;
insert into region values (101, 'closes'), (102, 'moves'), (103, 'unchecked'), (104, 'emptied'), (105, 'renamed');
insert into shop select id, n from region, (select 1 n union select 2) two;
insert into till select region * 10 + n, region, n from shop;
insert into receipt select id, 0.1, x'00fe' from till, (select 1 union select 2) twice where id <> 1022;
insert into clerk values (1, 1011, null), (2, 1022, 1), (3, null, 2), (4, null, 3), (5, 1012, null), (6, null, null);
update clerk set boss = 6 where id = 6;
insert into badge values (1, 1012);
insert into brand values ('Acme'), ('Bolt'), ('Core'), ('Dash');
insert into product values (1, 'Acme'), (2, 'ACME'), (3, 'acme  '), (4, 'bolt'), (5, 'Core'), (6, 'core'), (7, 'Dash'), (8, null);
insert into batch values (x'00ff', '2030-01-01'), (x'00ff', '2030-01-02'), (x'00fe', '2030-01-01'), (x'00fe', '2030-01-02');
insert into crate select row_number() over (), id, day from batch;
--> run
--> source
update region set name = 'new' where id = 105;
delete from region where id = 101;
-- A key of a row that a cascade has removed is free again.
insert into till values (1011, 105, 1);
update region set id = 202 where id = 102;
update region set id = 302 where id = 202;
update till set id = 7 where id = 1022;
set foreign_key_checks = 0; delete from region where id = 103; set foreign_key_checks = 1;
begin;
delete from till where region = 104; insert into shop values (104, 3); delete from region where id = 104;
insert into region values (104, 'again'); insert into shop values (104, 3);
commit;
update region set id = id + 1 where id < 100 order by id desc;
delete from region where id < 100 and id mod 2 = 0;
delete from clerk where id in (2, 6);
delete from brand where code = 'acme';
update brand set code = 'Nut' where code = 'Bolt';
update brand set code = 'CORE' where code = 'Core';
delete from batch where (id, day) in ((x'00ff', '2030-01-01'), (x'00fe', '2030-01-02'));
update batch set day = '2031-01-01' where id = x'00ff';
--> equal
