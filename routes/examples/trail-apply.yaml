# Beside the target, in a home of its own: applies what trail-capture.yaml serves.
# Properties: trail.url (http://HOST:PORT or https://HOST:PORT), trail.token and target.url.
- route:
    id: apply
    from:
      uri: cdc-trail:apply
      parameters:
        url: "{{trail.url}}"
        token: "{{trail.token}}"
      steps:
        - to:
            uri: cdc-jdbc:warehouse
            parameters:
              url: "{{target.url}}"
