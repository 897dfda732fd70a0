-- Rows of different partitions have the same physical address.
--> schema
create table trace(side int, step int) partition by list (side);
create table trace_left partition of trace for values in (1);
create table trace_right partition of trace for values in (2);
alter table trace replica identity full;
alter table trace_left replica identity full;
alter table trace_right replica identity full;
--> source
insert into trace select side, g / 2 from generate_series(1, 2) side, generate_series(0, 4 * $N - 1) g;
--> run
--> source
delete from trace_left where ctid in (select min(ctid) from trace_left group by step);
update trace set step = -step - 1 where side = 2 and step % 2 = 0;
update trace set side = 1 where side = 2 and step % 2 = 1;
--> equal
