--> ways created
--> sink-option mode=audit
--> schema
create table fee(id int primary key, amount int);
--> run
--> source
insert into fee values (1, 10);
alter table fee add currency text default 'EUR';
alter table fee drop amount;
insert into fee values (2);
--> run
--> expect
select id, amount, currency from fee order by audit_seq;
--| 1|10|NULL
--| 2|NULL|EUR
