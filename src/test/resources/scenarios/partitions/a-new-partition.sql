-- An empty partition joins its table, and its rows arrive from the first one on.
--> ways created live polling
--> schema
create table reading(month int, id int, primary key (month, id)) partition by list (month);
create table reading_1 partition of reading for values in (1);
--> source
insert into reading values (1, 1);
--> run
--> source
create table reading_2 partition of reading for values in (2);
insert into reading select 2, g from generate_series(1, $N) g;
--> equal
