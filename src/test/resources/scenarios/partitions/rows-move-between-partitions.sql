-- One partition has its columns in another order, and a dropped one among them.
--> ways copy created prepared polled
--> schema
create table parcel(id int, state text, weight int, primary key (id, state)) partition by list (state);
create table parcel_waiting partition of parcel for values in ('waiting');
create table parcel_sent(weight int, gone int, state text not null, id int not null);
alter table parcel_sent drop gone;
alter table parcel attach partition parcel_sent default;
--> source
insert into parcel select g, case when g % 3 = 0 then 'sent' else 'waiting' end, g * 7 from generate_series(1, 3 * $N) g;
--> run
--> source
update parcel set state = 'sent' where id % 3 = 1;
update parcel_sent set weight = weight + 1;
insert into parcel_sent select 5, 'lost', -g from generate_series(1, $N) g;
delete from parcel where id % 3 = 0;
--> equal
