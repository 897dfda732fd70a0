--> ways created
--> sink-option origin=branch:b01
--> schema
create type state as enum ('new', 'done');
create table sale(id int primary key, state state);
--> source
insert into sale values (1, 'done');
--> run
--> target
insert into sale values ('b02', 1, 'done');
--> source
alter type state rename value 'done' to 'closed';
--> run
--> expect
select branch, state from sale order by 1;
--| b01|closed
--| b02|done
