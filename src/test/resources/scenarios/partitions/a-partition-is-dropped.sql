-- Its rows leave the table with no delete in the stream.
--> ways created polled
--> schema
create table season(year int primary key) partition by list (year);
create table season_1 partition of season for values in (1);
create table season_2 partition of season for values in (2);
--> source
insert into season values (1), (2);
--> run
--> source
drop table season_1;
--> equal
