-- Runs before an update, so the target still has the old price, which the source need not log.
insert into price_history (sku, old_price, new_price)
select :#sku, price, :#price
from products
where sku = :#${header.CamelCdcBefore[sku]} and price <> :#price
