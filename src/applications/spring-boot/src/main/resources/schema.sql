create table if not exists status_history (order_id int, status text);

create or replace procedure note_status(out result int, out returnMsg text, a$id int, a$status text)
language sql as '
    insert into status_history values (a$id, a$status);
    select 0, null;
';
