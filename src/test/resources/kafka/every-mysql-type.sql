create table every_type(
  id int primary key,
  c_tiny tinyint, c_flag tinyint(1), c_utiny tinyint unsigned, c_small smallint, c_usmall smallint unsigned,
  c_medium mediumint, c_umedium mediumint unsigned, c_uint int unsigned, c_big bigint, c_ubig bigint unsigned,
  c_decimal decimal(12,4), c_float float, c_double double, c_bit bit(1), c_bits bit(12), c_year year,
  c_date date, c_time time, c_time6 time(6), c_datetime datetime, c_datetime3 datetime(3), c_datetime6 datetime(6),
  c_timestamp timestamp null, c_timestamp3 timestamp(3) null,
  c_char char(4), c_varchar varchar(20), c_gbk varchar(9) charset gbk, c_text text,
  c_binary binary(4), c_varbinary varbinary(9), c_blob blob,
  c_enum enum('a','中'), c_set set('a','b','c'), c_json json, c_point point, c_geometry geometry, c_polygon polygon);
-- rows
insert into every_type values
  (1, -128, 5, 255, -32768, 65535, -8388608, 16777215, 4294967295, -9223372036854775808, 9223372036854775807,
   -12.34, 1.5, 1e-300, 1, b'100000000011', 2024,
   '2024-03-01', '-838:59:59', '10:00:00.000001', '2024-03-10 02:30:00', '1969-12-31 23:59:59.999', '9999-12-31 23:59:59.12',
   '2024-03-01 10:00:00', '2024-03-01 10:00:00.12',
   'ab', 'é "😀"\\\0', '数据', 'line\nline', x'01000002', x'00ff', x'5c00',
   '中', 'a,c', '{"a": [1, "é"]}', st_geomfromtext('point(1 2)', 3857), st_geomfromtext('linestring(0 0, 1 1)'),
   st_geomfromtext('polygon((0 0, 0 1, 1 1, 0 0))', 3857)),
  (2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1901,
   '1970-01-01', '00:00:00', '100:00:00.5', '1970-01-01', '2024-01-01', '2024-01-01', '2038-01-19 03:14:07', '2024-01-01',
   '', '', '', '', x'01', '', '', 'a', '', '[]', st_geomfromtext('point(0 -1.5)'), null, null);
insert into every_type(id) values (3);
