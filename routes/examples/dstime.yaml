# Polls the clinic's DSTIME markers, and mirrors each patient's latest state with the name masked.
# On PostgreSQL, Spoor installs the triggers that write the markers.
- route:
    id: clinic
    from:
      uri: cdc-dstime:clinic
      parameters:
        url: "{{source.url}}"
        tables: "demo.patient"
        delay: 1s
      steps:
        - to:
            uri: cdc-filter:mask
            parameters:
              columns: "patient.name"
              with: partial
              keepFirst: 1
        - to:
            uri: cdc-jdbc:reports
            parameters:
              url: "{{target.url}}"
