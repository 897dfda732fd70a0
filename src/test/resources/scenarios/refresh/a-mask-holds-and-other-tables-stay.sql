-- A row that was changed on the target shows whether its table was copied.
--> ways created
--> steps cdc-filter:mask?columns=customer.phone&with=partial&keepLast=2
--> source-option tables=customer,tag
--> schema
create table customer(id int primary key, phone text);
create table tag(id int primary key, name text);
create table "订单"(id int primary key);
--> source
insert into customer values (1, '555123');
insert into tag values (1, 'new');
insert into "订单" values (1);
--> run
--> target
update customer set phone = 'spoilt';
update tag set name = 'spoilt';
--> source-option tables=customer,tag,订单
--> run
--> expect
select concat_ws(' ', phone, name, o.id) from customer, tag, "订单" o;
--| spoilt spoilt 1
--> target
drop table "订单";
--> refresh CUST* public.订单
--| Copied public.customer: 1 row.
--> expect
select concat_ws(' ', phone, name, o.id) from customer, tag, "订单" o;
--| ****23 spoilt 1
