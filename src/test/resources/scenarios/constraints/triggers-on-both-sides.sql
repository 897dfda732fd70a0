-- What the source's triggers wrote arrives as changes. The target's would write it again.
--> ways prepared
--> schema
create table article(id int primary key, edits int not null default 0, body text);
create table journal(entry text);
alter table journal replica identity full;
create function count_edit() returns trigger language plpgsql as $$ begin new.edits := new.edits + 1; return new; end $$;
create function write_journal() returns trigger language plpgsql as $$ begin insert into public.journal values (tg_op); return null; end $$;
create trigger counts before insert or update on article for each row execute function count_edit();
create trigger each_row after insert or update or delete on article for each row execute function write_journal();
create trigger each_statement after insert or update or truncate on article execute function write_journal();
--> source
insert into article(id) select g from generate_series(1, 2 * $N) g;
--> run
--> source
update article set body = 'text';
delete from article where id % 2 = 0;
--> run
--> source
truncate article;
insert into article(id) select g from generate_series(1, $N) g;
--> equal
