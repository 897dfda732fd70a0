-- Each change touches one row, however many look the same, and whether or not their types can be compared.
--> schema
create table tally(kind int, missing text, shape polygon, extra json, share real);
alter table tally replica identity full;
--> source
insert into tally select g, null, '((0,0),(1,1),(2,0))', '[ 1 ]', 0.3 from generate_series(1, $N) g, generate_series(1, 5);
--> run
--> source
update tally set missing = 'found' where ctid in (select min(ctid) from tally group by kind);
delete from tally where ctid in (select min(ctid) from tally where missing is null group by kind);
update tally set kind = kind;
insert into tally select * from tally where missing is null;
delete from tally where ctid in (select max(ctid) from tally where missing is null group by kind);
--> equal
