# Beside the source: captures its changes into state/trails/shop, and serves that to trail-apply.yaml.
# Properties: source.url, trail.serve (HOST:PORT) and trail.token. Beyond loopback it needs TLS: see docs/cdc-trail.md.
- route:
    id: capture
    from:
      uri: cdc-postgres:capture
      parameters:
        url: "{{source.url}}"
      steps:
        - to:
            uri: cdc-trail:shop
            parameters:
              serve: "{{trail.serve}}"
              token: "{{trail.token}}"
              retention: 3d
