# Sends the shop's tables to the topics shop.public.TABLE, in Debezium's format and exactly once.
- route:
    id: shop-to-kafka
    from:
      uri: cdc-postgres:shop_to_kafka
      parameters:
        url: "{{source.url}}"
        tables: "public.*"
      steps:
        - to:
            uri: cdc-kafka:shop
            parameters:
              brokers: "{{kafka.brokers}}"
              partitions: 3
