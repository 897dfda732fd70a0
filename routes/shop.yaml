# Copies the shop's tables to the warehouse, and then follows every change. Junk stays behind.
- route:
    id: shop
    from:
      uri: cdc-postgres:shop
      parameters:
        url: "{{source.url}}"
        tables: "public.*"
      steps:
        - to:
            uri: cdc-filter:uselessdata # processors/uselessdata.js
            parameters:
              rule: "0000"
        - to:
            uri: cdc-jdbc:warehouse
            parameters:
              url: "{{target.url}}"
