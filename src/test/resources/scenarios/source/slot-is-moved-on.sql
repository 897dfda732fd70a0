-- Someone else has consumed a change.
--> ways created
--> schema
create table memo(id int primary key);
--> run
--> source
insert into memo values (10);
select pg_replication_slot_advance('spoor_$SOURCE', pg_current_wal_lsn());
insert into memo values (20);
--> stops slot
--> expect
table memo;
