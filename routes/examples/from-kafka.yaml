# Applies the topics shop.SCHEMA.TABLE, as kafka.yaml or a Debezium writes them, to a database.
# Run it on several machines, and they share the partitions.
- route:
    id: shop-from-kafka
    from:
      uri: cdc-kafka:shop
      parameters:
        brokers: "{{kafka.brokers}}"
        groupId: warehouse
      steps:
        - to:
            uri: cdc-jdbc:warehouse
            parameters:
              url: "{{target.url}}"
