-- The target's own column would be lost in a copy. With an exit, the statements run between guarded transactions.
--> servers postgres>mariadb postgres>mysql
--> ways created
--> steps cdc-exit:procedure:nothing?events=afterInsert
--> schema
create table exam(id varchar(9) primary key, room varchar(3) not null, seat int not null, mark numeric(4,1));
insert into exam values ('1', 'a', 1, 1.5);
--> target
create procedure nothing(out result int, out returnMsg text) do 0;
--> run
--> target
alter table exam add own int default 7, modify room varchar(3) not null default 'x' comment 'it''s NOT NULL';
--> source
alter table exam add "Extra 列" text not null default E'it''s \\ 中', add taken timestamptz default '2020-01-01 10:00+02', add ok bool default true;
alter table exam drop seat;
--> run
--> source
alter table exam rename room to hall;
alter table exam alter hall type varchar(9), alter hall drop not null, alter mark type numeric(8,1), alter id type text;
insert into exam values ('longer than nine', null, 1234567.5, 'x', null, false);
--> run
--> source
alter table exam rename to test;
update test set hall = 'long name' where not ok;
--> run
--> expect
select id, hall, mark, own, `Extra 列`, cast(taken as char), ok from test order by id;
--| 1|a|1.5|7|it's \ 中|2020-01-01 08:00:00.000000|1
--| longer than nine|long name|1234567.5|7|x|NULL|0
--> expect
select replace(column_default, '''', ''), column_comment from information_schema.columns where table_schema = '$TARGET' and column_name = 'hall';
--| x|it's NOT NULL
