# A route exit with camel-jdbc: it copies the orders, and moves each that is deleted into an archive.
- route:
    id: archive
    from:
      uri: cdc-postgres:archive
      parameters:
        url: "{{source.url}}"
        tables: orders
      steps:
        - to:
            uri: cdc-exit:route:direct:create-archive
            parameters:
              events: beforeRefresh
        - to:
            uri: cdc-exit:route:direct:archive-order
            parameters:
              events: beforeDelete
        - to:
            uri: cdc-jdbc:archive
            parameters:
              url: "{{target.url}}"

- route:
    from:
      uri: direct:create-archive
      steps:
        - setBody:
            expression:
              constant:
                expression: create table if not exists deleted_orders (change text primary key, content jsonb)
        - to:
            uri: jdbc:cdcShared

- route:
    from:
      uri: direct:archive-order
      steps:
        # camel-jdbc takes the statement from the body, and binds its values from headers.
        - setHeader:
            name: id
            expression:
              simple:
                expression: "${body[id]}"
        - setBody:
            expression:
              constant:
                expression: insert into deleted_orders select :?CamelCdcId, to_jsonb(o) from orders o where id = :?id
        - to:
            uri: jdbc:cdcShared
            parameters:
              useHeadersAsParameters: true
