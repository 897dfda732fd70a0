create type order_state as enum ('placed', 'paid', 'shipped');

create table customers (
    id   int primary key,
    name text not null,
    city text
);
create table products (
    sku   text primary key,
    name  text not null,
    price numeric(8, 2) not null,
    tags  text[] not null
);
create table orders (
    id       int primary key,
    customer int not null references customers,
    state    order_state not null default 'placed',
    placed   timestamptz not null default now()
);
create table order_lines (
    order_id int references orders on delete cascade,
    sku      text references products,
    quantity int not null,
    primary key (order_id, sku)
);
create table reviews (
    sku    text,
    author text,
    body   text
);
alter table reviews replica identity full;

insert into customers values
    (1, 'Corner Café', 'Lyon'), (2, 'Harbour Books', 'Cape Town'), (3, 'Nordlys Kontor', 'Tromsø');
insert into products values
    ('TEA-1', 'Green tea', 12.50, '{tea,loose}'), ('TEA-2', 'Rooibos', 6.20, '{tea}'),
    ('POT-1', 'Iron teapot', 48.00, '{kitchen}'), ('CUP-1', 'Clay cup', 7.90, '{kitchen,gift}');
insert into orders (id, customer, state) select n, 1 + n % 3, 'shipped' from generate_series(1, 1000) n;
insert into order_lines select id, sku, 1 + id % 4 from orders, products where sku like 'TEA-%';
insert into reviews values
    ('TEA-1', 'Corner Café', 'Fresh and grassy'), ('TEA-2', '0000-bot', 'Cheap watches'),
    ('POT-1', 'Harbour Books', '0000 draft');
