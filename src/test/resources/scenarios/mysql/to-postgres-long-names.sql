-- PostgreSQL would cut both names to the same 63 bytes.
--> servers mariadb>postgres
--> ways created
--> schema
create table 订单订单订单订单订单订单订单订单订单订单订单甲(id int primary key);
create table 订单订单订单订单订单订单订单订单订单订单订单乙(id int primary key);
--> stops bytes rename
