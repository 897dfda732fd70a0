-- A truncate is logged as its text, however that was spelt. Compressed changes come in events of other types.
--> servers mariadb mysql
--> ways created
--> schema
create table queue(id int primary key);
create table `queue item`(id int primary key);
create table queues(id int primary key);
create table letter(id int primary key, body text);
--> source
insert into queue values (1), (2); insert into `queue item` values (1); insert into queues values (1);
insert into letter values (1, repeat('k', 3000)), (2, repeat('m', 3000));
--> run
--> source
insert into queue values (3); Truncate queue; insert into queue values (2), (4);
use information_schema; TRUNCATE /* by night */ TABLE `$SOURCE` . `queue item`;
--> run
--> source mariadb
set global log_bin_compress = on;
insert into letter values (3, 'brief'); insert into letter values (4, repeat('p', 3000));
update letter set body = repeat('q', 6000) where id = 2; delete from letter where id = 1;
set global log_bin_compress = off;
--> source mysql
set binlog_transaction_compression = on;
insert into letter values (3, 'brief'); insert into letter values (4, repeat('p', 3000));
update letter set body = repeat('q', 6000) where id = 2; delete from letter where id = 1;
--> source
insert into queue values (5);
--> equal
--> expect
select group_concat(id order by id) from queue;
--| 2,4,5
