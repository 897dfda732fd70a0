--> ways created
--> schema
create table t(id int primary key);
--> target
create table t(id int primary key, branch text);
--> sink-option origin=branch:b01
--> stops public.t key branch
