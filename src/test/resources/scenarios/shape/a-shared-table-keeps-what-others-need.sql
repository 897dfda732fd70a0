--> ways created
--> sink-option origin=branch:b01
--> schema
create table sale(id int primary key, clerk text not null, item varchar(5));
--> source
insert into sale values (1, 'ann', 'pen');
--> run
--> target
insert into sale values ('b02', 1, 'bo', 'ink');
alter table sale add vat int;
--> source
alter table sale add vat int default 19, add paid bool not null default true, drop clerk, alter item type varchar(9);
insert into sale values (2, 'envelopes', 7, false);
--> run
--> expect
select branch, id, clerk, item, vat, paid from sale order by 1, 2;
--| b01|1|ann|pen|19|t
--| b01|2|NULL|envelopes|7|f
--| b02|1|bo|ink|NULL|NULL
--> source
alter table sale rename item to article;
--> stops sale item subscriptions
