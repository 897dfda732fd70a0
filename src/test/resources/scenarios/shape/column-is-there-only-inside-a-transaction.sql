-- The catalog never shows the shape that these changes have.
--> ways created
--> schema
create table draft(id int primary key, body text);
--> run
--> source
begin;
alter table draft add scratch int;
insert into draft values (1, 'kept', 5);
alter table draft drop scratch;
commit;
--> equal
