-- A child's rows show through the parent, but a change of the parent's own row must not reach them.
--> ways copy created prepared polled
--> schema
create table animal(id int primary key, name text);
create table bird(wingspan int, primary key (id)) inherits (animal);
--> source
insert into animal select g, 'plain' from generate_series(1, 2 * $N) g;
insert into bird select g, 'winged', 30 from generate_series(1, 3 * $N) g;
--> run
--> source
delete from only animal where id % 2 = 0;
update only animal set name = 'renamed';
update animal set name = 'through the parent' where id > 2 * $N;
--> run
--> source
truncate only animal;
--> equal
