-- Each of these has a key, and none that the log can use. All are named at once.
--> ways created
--> schema
create table switched_off(id int primary key);
alter table switched_off replica identity nothing;
create table postponed(id int primary key deferrable);
create table index_gone(id int primary key, code int not null);
create unique index doomed on index_gone(code);
alter table index_gone replica identity using index doomed;
drop index doomed;
--> stops switched_off postponed index_gone
--> source
delete from switched_off;
delete from postponed;
delete from index_gone;
