# One source and two sinks, each with a bookmark of its own. Only the second gets masked addresses.
- route:
    id: both
    from:
      uri: cdc-postgres:both
      parameters:
        url: "{{source.url}}"
        tables: customers
      steps:
        - to:
            uri: cdc-jdbc:warehouse
            parameters:
              url: "{{target.url}}"
        - to:
            uri: cdc-filter:mask
            parameters:
              columns: customers.email
              with: partial
        - to:
            uri: cdc-each:file:{{spoor.home}}
            parameters:
              cdcName: masked
              cdcBody: json
              fileName: last-customer.json
