--> ways created
--> sink-option existingRows=replace
--> sink-option extraRows=keep
--> schema
create table noted(id int primary key, code int not null);
create table kept(id int primary key, code int not null, amount bigint);
--> target
create procedure ignore(out result int, out returnMsg text) language plpgsql as $$ begin result := 0; end $$;
--> steps cdc-exit:procedure:ignore?tables=kept&events=beforeDelete&replace=true
--> source
insert into noted values (1, 5);
insert into kept values (1, 5, 50), (2, 6, 60);
--> run
--> source
delete from kept where id = 1;
--> run
--> target
alter table noted add remark text default 'own';
alter table noted alter remark drop default;
--> source
alter table noted drop constraint noted_pkey, add primary key (code);
alter table kept drop constraint kept_pkey, add primary key (code);
--> run
--> expect
select (select remark from noted), sum(amount) from kept;
--| own|110
--> source
alter table kept alter amount type bool using amount > 0;
--> stops amount fit
