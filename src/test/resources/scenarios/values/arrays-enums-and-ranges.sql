-- An enum has another type id on the target, and an array keeps its bounds.
--> target
create type spoor_takes_the_next_id as enum ('x');
--> schema
create type wind as enum ('calm', 'gale, severe', 'say "when"', 'NULL');
create table forecast(id int primary key, grid smallint[], today wind, week wind[], span daterange, gaps interval[], words tsvector);
--> source
insert into forecast select g, '[-2:-1][5:6]={{NULL,2},{3,NULL}}', 'NULL', array['NULL', null, 'say "when"']::wind[],
  '[2031-01-01,)', '{"-3 mons",NULL}', 'rain:2A,7 ''it''''s''' from generate_series(1, $N) g;
--> run
--> source
insert into forecast select -id, '{}', null, '{}', 'empty', null, '' from forecast;
update forecast set today = 'gale, severe', week = '[4:5]={"gale, severe",calm}', grid = grid[-1:-1] where id > 0;
--> equal
