-- 1.0 and 1.00 are one key, and so are two spellings of a citext.
--> ways created prepared polled
--> schema
create extension citext;
create table rate(step numeric primary key, n int);
create table login(name citext primary key, n int);
--> source
insert into rate select g + 0.0, 0 from generate_series(1, 2 * $N) g;
insert into login select 'ann' || g, 0 from generate_series(1, 2 * $N) g;
--> run
--> source
begin;
update rate set n = 1;
delete from rate where step % 2 = 0;
insert into rate select g * 2 + 0.000, 2 from generate_series(1, $N) g;
update login set n = 1;
delete from login where substr(name, 4)::int % 2 = 0;
insert into login select 'ANN' || g * 2, 2 from generate_series(1, $N) g;
commit;
--> run
--> source
begin;
update rate set step = step * 1.0;
update rate set n = n + 1;
update login set name = initcap(name);
update login set n = n + 1;
commit;
--> equal
