-- Published through its root, a partition's truncate is not in the stream.
--> ways created prepared live polled
--> schema
create table stock(site int primary key) partition by list (site);
create table stock_1 partition of stock for values in (1, 11);
create table stock_2 partition of stock for values in (2);
--> source
insert into stock values (1), (2);
--> run
--> source
truncate stock_1;
insert into stock values (11);
--> equal-or-stops stock
