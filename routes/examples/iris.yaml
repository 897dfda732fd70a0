# Demo.Patient from InterSystems IRIS into PostgreSQL, with the patients' last names masked. See docs/iris.md.
- route:
    id: patients
    from:
      uri: cdc-dstime:patients
      parameters:
        url: "{{source.url}}"
        username: "{{source.username}}"
        password: "{{source.password}}"
        tables: Demo.Patient
        markers: "{{source.markers:consume}}"
      steps:
        - to:
            uri: cdc-filter:mask
            parameters:
              columns: Demo.Patient.NAMELAST
              with: partial
              keepFirst: 1
        - to:
            uri: cdc-jdbc:warehouse
            parameters:
              url: "{{target.url}}"
