-- The source decides identities and defaults. The log does not carry a generated column at all.
--> ways copy created prepared polled
--> schema
create table invoice(id bigint generated always as identity (start 500) primary key, net numeric,
  gross numeric generated always as (net * 1.19) stored, serial_number serial, token uuid default gen_random_uuid());
--> source
insert into invoice(net) select g from generate_series(1, 2 * $N) g;
--> run
--> source
insert into invoice(net) select 0.5 from generate_series(1, $N);
update invoice set net = net + 10;
--> run
--> source
update invoice set id = default where id % 2 = 0;
--> equal
