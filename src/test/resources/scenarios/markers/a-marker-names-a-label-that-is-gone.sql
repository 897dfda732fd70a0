--> ways polled
--> schema
create type wing as enum ('east', 'west');
create table nurse(wing wing primary key, name text);
--> run
--> source
alter type wing rename value 'east' to 'north';
insert into nurse values ('north', 'a');
alter type wing rename value 'north' to 'east';
--> equal
