--> ways polled
--> schema
create table dose(day date, at timestamptz, pause interval, weight float8, code bytea, ward char(4), paid money, fresh bool,
  note text, primary key (day, at, pause, weight, code, ward, paid, fresh));
--> run
--> source
do $$ begin
set local DateStyle = 'SQL, DMY'; set local TimeZone = 'Asia/Shanghai'; set local IntervalStyle = sql_standard;
set local extra_float_digits = -5; set local bytea_output = escape; set local search_path = '';
insert into public.dose select '2024-03-04', '2024-03-04 05:06:07.5', '-1 day -2 hours', 0.1::float8 + 0.2 + g, '\x00ff5c', 'ab',
  1.5, true, 'given' from generate_series(1, $N) g;
end $$;
--> equal
--> source
do $$ begin
set local DateStyle = German; set local TimeZone = 'America/St_Johns'; set local IntervalStyle = iso_8601; set local extra_float_digits = -9;
delete from dose where weight < 20;
update dose set note = 'checked';
end $$;
--> equal
