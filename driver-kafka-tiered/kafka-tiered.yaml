# Kafka with tiered storage (KIP-405). See docs/how-to/tiering.md.
name: Kafka-tiered
driverClass: io.openmessaging.benchmark.driver.tiered.kafka.TieredKafkaDriver

replicationFactor: 3

# The driver adds remote.storage.enable=true. Only the active segment stays on the brokers' disks.
topicConfig: |
  min.insync.replicas=2
  segment.bytes=104857600
  local.retention.bytes=1
  retention.ms=-1
  file.delete.delay.ms=1000

commonConfig: |
  bootstrap.servers=localhost:9092

producerConfig: |
  acks=all
  linger.ms=1
  batch.size=131072

consumerConfig: |
  auto.offset.reset=earliest
  enable.auto.commit=false

# Each broker's JMX port adds upload rates, remote bytes and the cause of a stall.
# jmx: [broker-1:9999, broker-2:9999, broker-3:9999]

# The brokers' own bucket and prefix, which the driver only lists, to see that retention deletes objects.
# store:
#   endpoint: https://minio.example.com:9000
#   bucket: kafka
#   prefix: cluster-a
