# Copies the shop's tables to the warehouse, and then follows every change.
- route:
    id: shop
    from:
      uri: cdc-postgres:shop
      parameters:
        url: "{{source.url}}"
        tables: "public.*"
      steps:
        - to:
            uri: cdc-jdbc:warehouse
            parameters:
              url: "{{target.url}}"
