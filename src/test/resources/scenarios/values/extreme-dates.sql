-- Dates that Java's calendars lack or shift: infinite, BC, in the Gregorian gap, in a zone's skipped or repeated hour.
--> schema
create table almanac(id int primary key, day date, instant timestamptz, wall timestamp, clock time, zoned timetz, length interval);
--> source
insert into almanac select g * 100 + k, day::date, instant::timestamptz, wall::timestamp, clock::time, zoned::timetz, length::interval
from generate_series(1, $N) g, (values
  (1, '-infinity', 'infinity', '-infinity', '24:00', '24:00-15:59', '177999999 years 11 mons'),
  (2, '4713-01-01 BC', '294276-12-31 23:59:59.999999+00', '0001-12-31 23:59:59 BC', '00:00', '00:00+05:45:13', '-1 mon +31 days -0.000001 s'),
  (3, '1582-10-07', '1867-01-01 00:00+00', '2025-09-28 03:00', '23:59:59.999999', null, '49 hours'),
  (4, '5874897-12-31', '2025-04-05 14:15+00', '1969-12-31 23:59:59.000001', null, null, '0')
) v(k, day, instant, wall, clock, zoned, length);
--> run
--> source
insert into almanac select -id, day, instant, wall, clock, zoned, length from almanac;
update almanac a set (day, instant, wall, clock, zoned, length) =
  (select day, instant, wall, clock, zoned, length from almanac where id = -(a.id / 100 * 100 + a.id % 4 + 1)) where id > 0;
--> equal
