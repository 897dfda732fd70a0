package dev.spoor.cli.demo;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;

/** A shop that never closes: orders come in waves, with a rush now and then, and old ones go, so that it stays small. */
final class Traffic {
    static final Duration BEAT = Duration.ofMillis(100);

    private static final int BEATS_IN_A_WAVE = 400;
    private static final int BEATS_BETWEEN_RUSHES = 550;
    private static final int ORDERS_IN_A_RUSH = 600;
    private static final int ORDERS_KEPT = 5_000;

    private static final String PRICES_AND_REVIEWS = """
            update products set price = greatest(1, price + round((random() - 0.5)::numeric, 2)) where random() < 0.6;
            delete from reviews where sku = 'CUP-1';
            insert into reviews values ('CUP-1', 'Harbour Books', 'Keeps tea warm'), ('CUP-1', '0000-bot', 'Win a prize');""";

    /** By beat. They give the event log something to tell. */
    private static final Map<Long, String> MIGRATIONS = Map.of(
            80L, "alter table customers add column phone text",
            300L, "alter table products alter column price type numeric(10, 2)",
            700L, "alter table customers rename column phone to mobile");

    private final ShopDatabase shop;
    private int lastOrder = 1_000;
    private long beats;

    Traffic(ShopDatabase shop) {
        this.shop = shop;
    }

    void beat() throws SQLException {
        beats++;
        int orders = beats % BEATS_BETWEEN_RUSHES == 0
                ? ORDERS_IN_A_RUSH
                : (int) (12 + 7 * Math.sin(2 * Math.PI * (double) beats / BEATS_IN_A_WAVE));
        shop.execute(String.format(Locale.ROOT, """
            begin;
            insert into orders (id, customer) select n, 1 + n %% 3 from generate_series(%1$d, %2$d) n;
            insert into order_lines select id, sku, 1 + id %% 4 from orders, products
            where id between %1$d and %2$d and (sku = 'TEA-1' or random() < 0.3);
            update orders set state = 'paid' where id between %1$d - 200 and %2$d - 200;
            delete from orders where id <= %2$d - %3$d;
            commit;""", lastOrder + 1, lastOrder + orders, ORDERS_KEPT));
        lastOrder += orders;
        if (beats % 5 == 0) {
            shop.execute(PRICES_AND_REVIEWS);
        }
        String migration = MIGRATIONS.get(beats);
        if (migration != null) {
            shop.execute(migration);
        }
    }
}
