--> servers postgres>mariadb
--> ways created
--> schema
create table price(code varchar(9), amount numeric(6,1), note varchar(9), primary key (code, amount));
--> target
create table price(code varchar(9) collate utf8mb4_general_ci, amount decimal(8,3), note varchar(9), remark varchar(9), primary key (code, amount)) charset utf8mb4;
--> source
insert into price values ('tea', 1.5, 'x'), ('jam', 2, 'x');
--> run
--> target
update price set code = upper(code), remark = 'mine' where code = 'tea';
insert into price values ('jam', 1.5, 'stray', 'mine');
--> refresh price
--| 1 unchanged, 1 written, 1 deleted.
--> expect
select concat(code, amount, coalesce(remark, '-')) from price order by 1;
--| jam2.000-
--| tea1.500mine
