-- The row to delete is the one with the same text, not its equal neighbour.
--> ways created
--> schema
create table sample(batch int, amount numeric, drift float8, wait interval, area box);
alter table sample replica identity full;
--> source
insert into sample select g, amount::numeric, drift::float8, wait::interval, area::box from generate_series(1, $N) g, (values
  ('5.0', '0', '1 day', '(2,2),(0,0)'), ('5.00', '0', '1 day', '(2,2),(0,0)'), ('5.0', '-0', '1 day', '(2,2),(0,0)'),
  ('5.0', '0', '24 hours', '(2,2),(0,0)'), ('5.0', '0', '1 day', '(4,1),(0,0)')) v(amount, drift, wait, area);
--> run
--> source
delete from sample where scale(amount) = 2 or drift::text = '-0';
update sample set batch = -batch where wait::text = '24:00:00' or width(area) = 4;
--> equal
