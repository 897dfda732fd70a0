-- NULL is not the default, the empty string, the word, or what COPY writes for it.
--> ways copy created prepared polled
--> schema
create table remark(id int primary key, said text default 'nothing', data jsonb default '[]');
--> source
insert into remark select g * 100 + k, nullif('set', case k when 1 then 'set' end), null from generate_series(1, $N) g, generate_series(1, 2) k;
--> run
--> source
insert into remark select g * 100 + 10 + k, said, to_jsonb(said) from generate_series(1, $N) g,
  unnest(array[null, '', ' ', 'NULL', '\N', '\.', E'\n\\.\n', E'\t', E'\r', '\', '"', '''', '{}', '🦔 刺猬']) with ordinality v(said, k);
update remark set said = '\N', data = 'null' where id % 100 = 1;
update remark set said = null where id % 100 = 2;
--> equal
