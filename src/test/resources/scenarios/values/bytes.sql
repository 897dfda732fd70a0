-- Bytes are not text, in a key either.
--> schema
create table firmware(digest bytea primary key, image bytea);
--> source
insert into firmware select '\x005c27'::bytea || int4send(g), '' from generate_series(1, $N) g;
insert into firmware values ('', null);
--> run
--> source
insert into firmware select '\xff'::bytea || int4send(g), '\\xdead'::bytea from generate_series(1, $N) g;
update firmware set image = (select string_agg(set_byte('\x00', 0, b), '' order by b desc) from generate_series(0, 255) b) where image = '';
delete from firmware where digest = '';
--> equal
