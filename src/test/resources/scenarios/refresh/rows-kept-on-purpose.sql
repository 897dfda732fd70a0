--> ways created
--> steps cdc-filter:where?table=call&keep=RAW(${header.CamelCdcOperation.endsWith('t')})
--> schema
create table call(id int primary key, minutes int);
--> source
insert into call select g, 1 from generate_series(1, 9) g;
--> run
--> source
alter table call alter minutes type bigint;
--> equal
--> source
delete from call where id > 2;
--> run
--> source
alter table call add token float8 default random();
--> stops lacks 7 (id)=(3) more filter public.call --delete-extra extraRows=keep
--> refresh call
--| 7 extra and kept
--| undecided
--> run
--> sink-option extraRows=keep
--> refresh call
--| settled
--> expect
select count(*) from call;
--| 9
--> refresh call --delete-extra
--| settled
--> equal
