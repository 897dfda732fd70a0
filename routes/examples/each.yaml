# Each change to the orders becomes a line of JSON in a file. Any other Camel endpoint could stand in the file's place.
- route:
    id: lines
    from:
      uri: cdc-postgres:lines
      parameters:
        url: "{{source.url}}"
        tables: orders
      steps:
        - to:
            uri: cdc-each:file:{{spoor.home}}
            parameters:
              cdcName: lines
              cdcBody: json
              fileName: orders.jsonl
              fileExist: Append
              appendChars: "\\n"
              forceWrites: true
