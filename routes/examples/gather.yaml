# Brings the databases of many branches into one set of tables. Each branch is three lines of application.properties:
#
#   camel.route-template[b01].template-id=branch
#   camel.route-template[b01].branch=b01
#   camel.route-template[b01].url=jdbc:mariadb://branch01/shop?user=spoor
- routeTemplate:
    id: branch
    parameters:
      - name: branch
      - name: url
    from:
      uri: "cdc-mysql:{{branch}}"
      parameters:
        url: "{{url}}"
      steps:
        - to:
            uri: cdc-filter:uselessdata
            parameters:
              rule: "0000"
        - to:
            uri: cdc-filter:datamark
        - to:
            uri: "cdc-jdbc:{{branch}}"
            parameters:
              url: "{{target.url}}"
              origin: "branch:{{branch}}"
