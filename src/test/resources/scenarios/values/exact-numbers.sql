-- Neighbouring keys that one double would merge, and values whose scale or sign a conversion would lose.
--> schema
create table ledger(id bigint primary key, exact numeric, wide float8, narrow float4, document jsonb);
--> source
insert into ledger select 9223372036854775807 - g, 2.000, '-0', 'NaN', '[0.10, 18446744073709551617]' from generate_series(1, $N) g;
--> run
--> source
insert into ledger select g * 10 + k, exact::numeric, wide::float8, narrow::float4, '1e-25' from generate_series(1, $N) g, (values
  (1, '-Infinity', '1.7976931348623157e308', '1e-45'), (2, 'NaN', '4.9e-324', '-0'), (3, '7e-90', '0.7000000000000001', '16777216')
) v(k, exact, wide, narrow);
update ledger set exact = exact * 1.0 + 1e70 where id > 1e18;
--> equal
