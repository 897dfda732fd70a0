--> ways created
--> schema
create table t(id int primary key, seat int);
--> target
create table t(id int primary key, seat int unique);
create table fired(n serial, what text);
create function note() returns trigger language plpgsql as $$
begin insert into fired(what) values (tg_op || coalesce(new.id, old.id)); return null; end $$;
create trigger note after insert or update or delete on t for each row execute function note();
alter table t enable always trigger note;
--> source
insert into t values (1, 20), (2, 30), (3, 40), (4, 50);
--> run
--> target
delete from t;
insert into t values (1, 10), (2, 20), (3, 30), (4, 50), (5, 40);
truncate fired;
--> refresh t
--> expect
select string_agg(what, ' ' order by n) from fired;
--| DELETE5 UPDATE3 UPDATE2 UPDATE1
