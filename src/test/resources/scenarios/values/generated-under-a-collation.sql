-- Under the collation C, upper leaves accented letters alone. The target must compute the same.
--> schema
create table word(id int primary key, spelt text collate "C", loud text generated always as (upper(spelt)) stored);
--> run
--> source
insert into word values (1, 'café');
--> equal
