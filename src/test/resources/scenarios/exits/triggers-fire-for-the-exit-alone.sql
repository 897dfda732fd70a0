--> ways prepared
--> schema
create table parent(id int primary key);
create table child(id int primary key, parent int references parent on delete cascade);
--> target
create table exit_fired(what text);
create function note() returns trigger language plpgsql as $$ begin insert into exit_fired values (tg_table_name); return null; end $$;
create table exit_log(id int);
create trigger note after insert on exit_log for each row execute function note();
create trigger note after insert or delete on child for each row execute function note();
create function on_child(out result int, out returnMsg text, k$id int) language sql as $$
  insert into exit_log values (k$id) returning 0, '' $$;
--> sink-option conflicts=stop
--> steps cdc-exit:procedure:on_child?tables=child&events=afterInsert,beforeDelete
--> run
--> source
insert into parent values (1);
insert into child select i, 1 from generate_series(1, $N) i;
delete from parent;
--> equal
--> expect
select what, count(*) = 2 * $N from exit_fired group by 1;
--| exit_log|t
