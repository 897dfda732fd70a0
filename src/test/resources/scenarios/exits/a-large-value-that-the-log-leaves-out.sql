--> ways created
--> schema
create table t(id int primary key, n int, body text); alter table t alter body set storage external;
--> target
create table exit_log(n serial, entry int, size int);
create procedure note(out result int, out returnMsg text, s$entry int, a$body text, inout d$body text) language plpgsql as $$
begin insert into exit_log(entry, size) values (s$entry, length(a$body)); d$body := d$body || '!'; end $$;
--> steps cdc-exit:procedure:note?events=beforeUpdate,afterUpdate
--> source
insert into t values (1, 0, repeat('x', 9000));
--> run
--> source
update t set n = 1, id = 2;
--> equal
--> expect
select entry, size from exit_log order by n;
--| 5|9000
--| 6|9000
