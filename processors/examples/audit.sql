-- An audit trail of every change, for any table. Run this on the target, and put this step before the sink:
--   cdc-exit:procedure:audit.on_change?events=afterInsert,afterUpdate,afterDelete,afterTruncate
-- To record values too, name the tables in the step, and add parameters such as a$price and b$price.
create schema audit;

create table audit.changes (
    id bigint generated always as identity primary key,
    source_table text not null,
    entry_type text not null,
    source_transaction text not null,
    committed timestamptz not null
);

create procedure audit.on_change(
    out result int, out returnMsg text, s$srcTabId text, j$ENTT text, j$CCID text, j$TSTP timestamp)
language plpgsql as $$
begin
    insert into audit.changes (source_table, entry_type, source_transaction, committed)
    values (s$srcTabId, j$ENTT, j$CCID, j$TSTP at time zone 'UTC');
    result := 0;
end $$;
