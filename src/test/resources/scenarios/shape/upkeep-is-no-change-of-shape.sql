-- Indexes, defaults, comments, rights and statistics leave the rows as they are.
--> ways created live polled
--> schema
create table tool(id int primary key, name text);
--> source
insert into tool values (1, 'saw');
--> run
--> source
create index on tool(name);
alter table tool alter name set default 'unnamed', set (fillfactor = 80);
comment on table tool is 'in the shed';
grant select on tool to public;
reindex table tool;
vacuum analyze tool;
insert into tool values (2);
--> equal
