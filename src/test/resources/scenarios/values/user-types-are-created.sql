-- Types that build on each other, in a schema of their own, are made on the target in an order that works.
--> ways copy created
--> schema
create schema "Unit Types";
create type "Unit Types".unit as enum ('g', 'kg');
create domain "Unit Types".positive as numeric(9, 3) not null check (value > 0);
create domain "Unit Types".small as "Unit Types".positive check (value < 100);
create type "Unit Types".weight as (amount "Unit Types".small, units "Unit Types".unit[], "the note" varchar(8));
create type "Unit Types".unit_range as range (subtype = "Unit Types".unit, multirange_type_name = "Unit Types".unit_ranges);
create table crate(id "Unit Types".positive primary key, weights "Unit Types".weight[] not null, allowed "Unit Types".unit_ranges);
--> source
insert into crate select g, array[(1.5, '{g,kg}', 'a "b", c')::"Unit Types".weight, null], '{[g,kg)}' from generate_series(1, $N) g;
--> run
--> source
update crate set weights[2] = (99.999, '{}', null), allowed = '{}';
--> equal
--> expect
select attname, format_type(atttypid, atttypmod), attnotnull from pg_attribute where attrelid = 'crate'::regclass and attnum > 0 order by attnum;
--| id|"Unit Types".positive|t
--| weights|"Unit Types".weight[]|t
--| allowed|"Unit Types".unit_ranges|f
--> expect
select pg_get_constraintdef(oid) from pg_constraint where conrelid = 'crate'::regclass and contype = 'p';
--| PRIMARY KEY (id)
