# Mirrors the shop's customers and orders from MySQL or MariaDB into another database.
# Zero dates, which only those two can hold, become NULL.
- route:
    id: shop
    from:
      uri: cdc-mysql:shop
      parameters:
        url: "{{source.url}}"
        tables: "customers, orders"
      steps:
        - to:
            uri: cdc-filter:zerodates
            parameters:
              with: "null"
        - to:
            uri: cdc-jdbc:warehouse
            parameters:
              url: "{{target.url}}"
