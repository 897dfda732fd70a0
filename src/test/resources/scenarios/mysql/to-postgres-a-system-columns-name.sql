-- No table in PostgreSQL can have these columns, whoever creates it.
--> servers mariadb>postgres
--> ways created
--> schema
create table box(id int primary key, xmin double, xmax double);
--> stops box xmin rename
