-- Each database has its own styles for dates, intervals, floats, bytes, strings and arrays.
--> schema
create table sensor(id int primary key, day date, seen timestamptz, gap interval, level float8, raw bytea, tags text[], fragment xml);
--> target
alter database $TARGET set DateStyle = 'Postgres, YMD';
alter database $TARGET set IntervalStyle = iso_8601;
alter database $TARGET set TimeZone = 'America/St_Johns';
alter database $TARGET set array_nulls = off;
alter database $TARGET set xmloption = document;
--> source
alter database $SOURCE set DateStyle = 'German, DMY';
alter database $SOURCE set IntervalStyle = sql_standard;
alter database $SOURCE set TimeZone = 'Asia/Kathmandu';
alter database $SOURCE set extra_float_digits = -8;
alter database $SOURCE set bytea_output = escape;
insert into sensor select g, '2030-05-06', '2030-05-06 07:08:09+00', '-4 days -05:06:07', 1 / 3::float8, '\x00415c', array[null, 'NULL'], 'a<b/>'
from generate_series(1, $N) g;
--> run
--> source
insert into sensor select -id, day, seen, gap, level, raw, tags, fragment from sensor;
update sensor set gap = gap * 2 where id > 0;
--> equal
