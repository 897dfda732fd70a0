create extension citext;
create extension hstore;
create extension ltree;
create type mood as enum ('sad', 'it''s ok', 'glad');
create domain price as numeric(8, 2);
create table every_type(
  id int primary key,
  c_bool boolean, c_small smallint, c_int int, c_big bigint, c_oid oid, c_real real, c_double double precision,
  c_numeric numeric(12, 4), c_whole numeric(30), c_free numeric, c_money money, c_domain price,
  c_text text, c_varchar varchar(20), c_char char(5), c_citext citext, c_bytea bytea,
  c_bit bit, c_bits bit(12), c_varbit varbit(20),
  c_date date, c_time time, c_time3 time(3), c_timetz timetz,
  c_timestamp timestamp, c_timestamp3 timestamp(3), c_timestamp0 timestamp(0),
  c_timestamptz timestamptz, c_timestamptz3 timestamptz(3), c_timestamptz0 timestamptz(0), c_interval interval,
  c_uuid uuid, c_json json, c_jsonb jsonb, c_xml xml, c_enum mood, c_hstore hstore, c_ltree ltree,
  c_inet inet, c_cidr cidr, c_macaddr macaddr, c_range int4range, c_tsrange tsrange, c_point point,
  a_int int[], a_big bigint[], a_bool boolean[], a_double double precision[], a_text text[], a_numeric numeric(6, 2)[],
  a_date date[], a_timestamp timestamp[], a_timestamptz timestamptz[], a_uuid uuid[], a_jsonb jsonb[], a_enum mood[]
);
alter table every_type replica identity full;
-- rows
insert into every_type values (
  1, true, 32767, -2147483648, 9223372036854775807, 4000000000, 1.5, 0.1,
  12.34, 123456789012345678901234567890, 1234.5670, 1234.56, 19.99,
  E'"引号" \\ \n\t\x01 😀', 'short', 'ab', 'MiXed', '\x00ff10',
  '1', '101000001111', '1011',
  '2024-03-01', '10:00:00.123456', '10:00:00.12', '10:00:00.5+00',
  '2024-03-01 10:00:00.123456', '2024-03-01 10:00:00.12', '2024-03-01 10:00:00',
  '2024-03-01 12:00:00.12+02', '2024-03-01 10:00:00+00', '2024-03-01 10:00:00+00', '3 days 04:05:06.789',
  'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{"b": 1,  "a": [true]}', '{"b": 1, "a": null}', '<a>x</a>', 'it''s ok',
  'a=>1, "b c"=>NULL', 'top.science',
  '10.1.2.3', '10.1.0.0/16', '08:00:2b:01:02:03', '[1,5)', '[2024-01-01,2024-02-01)', '(1.5,-2)',
  '{1,NULL,3}', '{9007199254740993}', '{t,f}', '{0.5,1e+100}', '{plain,"a, \"b\" \\","NULL",NULL,""}', '{1.5,-2}',
  '{2024-03-01}', '{"2024-03-01 10:00:00.5"}', '{"2024-03-01 10:00:00.5+00"}', '{a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11}',
  '{"{\"a\": 1}"}', '{sad,glad}');
insert into every_type values (
  2, false, -1, 0, -9223372036854775808, 0, -3.4e38, 1e-300,
  -0.0001, -1, -0.5, -0.01, 0,
  '', '', '', '', '',
  '0', '000000000000', '1',
  '1969-12-31', '00:00:00', '23:59:59.999', '00:00:00+00',
  '1900-01-01 00:00:00.000001', '1969-12-31 23:59:59.999', '9999-12-31 23:59:59',
  '1969-12-31 23:59:59.999999+00', '2000-02-29 00:00:00.001+00', '1970-01-01 00:00:00+00', '-1 days +00:00:01',
  '00000000-0000-0000-0000-000000000000', 'null', '[]', 'text', 'sad',
  '', '',
  '::1', '::/0', '00:00:00:00:00:00', 'empty', '(,)', '(0,0)',
  '{}', '{}', '{}', '{}', '{}', '{}', '{}', '{}', '{}', '{}', '{}', '{}');
insert into every_type(id) values (3);
insert into every_type(id, c_real, c_double, c_timestamp, c_timestamptz) values (4, 'NaN', '-Infinity', 'infinity', '-infinity');
