-- A truncate of the root reaches every level.
--> ways copy created prepared polled
--> schema
create table visit(year int, id int, page text, primary key (year, id)) partition by range (year);
create table visit_old partition of visit for values from (minvalue) to (2030);
create table visit_new partition of visit for values from (2030) to (maxvalue) partition by hash (id);
create table visit_new_0 partition of visit_new for values with (modulus 2, remainder 0);
create table visit_new_1 partition of visit_new for values with (modulus 2, remainder 1);
--> source
insert into visit select y, g, 'home' from generate_series(2029, 2031) y, generate_series(1, $N) g;
--> run
--> source
update visit set year = 2032 where year = 2029;
update visit_new set id = -id, page = 'moved' where year = 2030;
delete from visit where year = 2031;
--> equal
--> source
truncate visit;
insert into visit select 2028 + g % 4, g, 'again' from generate_series(1, $N) g;
--> equal
