-- The rows of a COPY share log positions, and with no key a repeated or dropped one would show.
--> schema
create table pulse(beat int);
alter table pulse replica identity full;
create procedure load() language plpgsql as $$
declare file text := current_setting('data_directory') || '/' || current_database() || '.copy';
begin
  execute format('copy (select g / 2 from generate_series(0, 2 * $N) g) to %L', file);
  execute format('copy pulse from %L', file);
end $$;
--> source
call load();
--> run
--> source
call load();
--> run
--> run
--> source
insert into pulse values (0);
call load();
call load();
--> run
--> source
insert into pulse values (0);
--> equal
