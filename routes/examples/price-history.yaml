# A route exit with camel-sql: it copies the products, and keeps each price that an update replaces.
- route:
    id: prices
    from:
      uri: cdc-postgres:prices
      parameters:
        url: "{{source.url}}"
        tables: products
      steps:
        - to:
            uri: cdc-exit:route:direct:create-history
            parameters:
              events: beforeRefresh
        - to:
            uri: cdc-exit:route:direct:keep-price
            parameters:
              events: beforeUpdate
        - to:
            uri: cdc-jdbc:prices
            parameters:
              url: "{{target.url}}"

- route:
    from:
      uri: direct:create-history
      steps:
        - to:
            uri: >-
              sql:create table if not exists price_history
              (sku text, old_price numeric, new_price numeric, noted timestamptz default now())
            parameters:
              dataSource: "#cdcShared"

- route:
    from:
      uri: direct:keep-price
      steps:
        - to:
            uri: sql:classpath:examples/keep-price.sql # in processors/
            parameters:
              dataSource: "#cdcShared"
