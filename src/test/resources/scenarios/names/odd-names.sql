-- Names with quotes, dots, placeholders, keywords and Chinese, and two that differ only in case.
--> ways copy created prepared polled
--> schema
create schema "仓库 'B'";
create table "仓库 'B'"."group"("table" int primary key, "$2" text, "%s {{x}}" text);
create table "we.ird""; drop--"("主键?" int primary key, "Size" int, "size" int, "back\slash" text, "{fn x}" text, "a,b" text);
--> source
insert into "仓库 'B'"."group" select g, 'p', 'q' from generate_series(1, 2 * $N) g;
insert into "we.ird""; drop--" select g, 1, 2, 'r', 's', 't' from generate_series(1, 2 * $N) g;
--> run
--> source
update "仓库 'B'"."group" set "$2" = '$1' where "table" % 2 = 0;
delete from "仓库 'B'"."group" where "table" % 2 = 1;
insert into "we.ird""; drop--" select -g, 3, 4 from generate_series(1, $N) g;
update "we.ird""; drop--" set "Size" = 9 where "主键?" % 2 = 0;
delete from "we.ird""; drop--" where "主键?" % 2 = 1;
--> equal
