-- Two rows hold the same value until the commit.
--> ways created prepared
--> schema
create table locker(id int primary key, number int unique deferrable initially deferred);
--> source
insert into locker select g, g from generate_series(1, 2 * $N) g;
--> run
--> source
begin;
update locker set number = 1;
update locker set number = 2 * $N + 1 - id;
commit;
--> equal
