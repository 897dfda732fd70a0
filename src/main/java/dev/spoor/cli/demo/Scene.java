package dev.spoor.cli.demo;

import java.util.List;

/**
 * One change to the shop.
 *
 * @param query shows the change, on either side
 * @param expected gives, on the shop, what the query must give on the warehouse
 */
record Scene(String title, String sql, String query, String expected) {
    /** What the route's filter drops, said again in SQL, so that the comparison does not rest on the filter. */
    static final String IS_JUNK = "(sku like '0000%' or author like '0000%' or body like '0000%')";

    private static final String NEW_ORDER = """
            select o.id as "order", c.name as customer, c.city, o.state, l.sku, l.quantity
            from customers c left join orders o on o.customer = c.id left join order_lines l on l.order_id = o.id
            where c.id = 4 order by l.sku""";

    static final List<Scene> WHILE_RUNNING = List.of(
            new Scene("A new customer orders, in one transaction that arrives as one", """
                    begin;
                    insert into customers values (4, '西湖茶馆', '杭州');
                    insert into orders (id, customer) values (1001, 4);
                    insert into order_lines values (1001, 'TEA-1', 20), (1001, 'POT-1', 2);
                    commit;""", NEW_ORDER),
            new Scene("Tea goes on sale", """
                    update products set price = price * 0.9, tags = tags || '{sale}'
                    where 'tea' = any (tags);""", "select * from products order by sku"),
            new Scene(
                    "The first order is deleted, and its lines go with it",
                    "delete from orders where id = 1;",
                    "select * from order_lines where order_id <= 3 order by order_id, sku"),
            new Scene(
                    "Junk, which starts with 0000, is dropped on the way, and a row that turns clean arrives",
                    """
                    insert into reviews values ('CUP-1', '西湖茶馆', '好杯子'), ('CUP-1', '0000-bot', 'Win a prize');
                    update reviews set body = 'Pours well' where body = '0000 draft';""",
                    "select * from reviews order by sku",
                    "select * from reviews where not " + IS_JUNK + " order by sku"));

    static final Scene WITH_AN_EXIT = new Scene(
            "A user exit keeps the prices that updates replace",
            "update products set price = price + 1.50 where 'kitchen' = any (tags);",
            "select sku, old_price, new_price from price_history order by sku");

    static final Scene WHILE_STOPPED = new Scene(
            "Spoor is stopped, and the shop has a busy night",
            """
            insert into orders (id, customer) select n, 1 + n % 4 from generate_series(1002, 21001) n;
            insert into order_lines select id, 'CUP-1', 6 from orders where id > 1001;
            update orders set state = 'paid' where state = 'placed' and id % 10 > 0;""",
            "select state, to_char(count(*), 'FM999,999') as orders from orders group by state order by state");

    Scene(String title, String sql, String query) {
        this(title, sql, query, query);
    }
}
