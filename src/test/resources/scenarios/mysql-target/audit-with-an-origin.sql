--> servers postgres>mariadb
--> ways created
--> sink-option mode=audit
--> sink-option origin=branch:b01
--> schema
create table item(id int primary key, v text);
alter table item replica identity full;
insert into item values (1, 'a');
--> run
--> source
update item set v = 'b';
delete from item;
truncate item;
--> run
--> expect
select branch, audit_type, id, v, audit_time > '2020-01-01' from item order by audit_seq;
--| b01|RR|1|a|1
--| b01|UB|1|a|1
--| b01|UP|1|b|1
--| b01|DL|1|b|1
--| b01|CR|NULL|NULL|1
