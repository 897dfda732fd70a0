-- VACUUM FULL gives the table a new file, as a rewrite of its values would, but changes none.
--> ways created
--> schema
create table attic(id int primary key, thing text);
--> source
insert into attic values (1, 'trunk');
--> run
--> source
vacuum full attic;
insert into attic values (2, 'mirror');
--> equal
