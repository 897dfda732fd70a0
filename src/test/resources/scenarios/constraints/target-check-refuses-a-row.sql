-- The stop names the row, nothing of its transaction arrives, and all of it does once the cause is gone.
--> ways prepared
--> schema
create table score(id int primary key, points int);
--> target
alter table score add constraint at_most_ten check (points <= 10);
--> run
--> source
begin;
insert into score select g, 5 from generate_series(1, $N) g;
insert into score values (880231, 11), (880232, 5);
commit;
--> stops score 880231
--> expect
select count(*) from score;
--| 0
--> target
alter table score drop constraint at_most_ten;
--> equal
