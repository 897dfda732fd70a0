--> ways created
--> schema
create table t(id int primary key, v int);
create table bag(v int); alter table bag replica identity full;
insert into t values (0, 0);
--> sink-option origin=branch:o'北
--> run
--> target
insert into t select 'other', i, -1 from generate_series(0, 2 * $N) i;
insert into bag select 'other', i from generate_series(1, $N) i;
--> source
insert into t select i, 0 from generate_series(1, $N) i;
insert into bag select generate_series(1, $N);
--> run
--> source
update t set v = 1;
update t set id = id + $N where id > 0;
delete from bag;
--> run
--> expect
select branch, count(*) > $N, min(v), max(v), (select count(*) = $N from bag where branch = t.branch) from t group by 1 order by 3;
--| other|t|-1|-1|t
--| o'北|t|1|1|f
--> source
truncate t, bag;
--> run
--> expect
select branch, count(*) - 2 * $N from t group by 1;
--| other|1
