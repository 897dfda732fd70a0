--> ways polled
--> schema
create table bed(number int primary key, occupant text not null, since date);
--> source
insert into bed select g, 'first', '2020-02-29' from generate_series(1, $N) g;
--> run
--> source
update bed set occupant = 'second';
update bed set occupant = '第三位' where number > 5;
delete from bed where number = 2;
insert into bed values (2, 'back again', null), (900, 'passing through', null);
delete from bed where number = 900;
update bed set number = -number where number in (3, 4);
begin; delete from bed; rollback;
--> equal
