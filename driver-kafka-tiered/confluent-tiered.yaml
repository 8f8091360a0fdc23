# Confluent Platform with its own tiered storage. See docs/how-to/tiering.md.
name: Confluent-tiered
driverClass: io.openmessaging.benchmark.driver.tiered.kafka.TieredKafkaDriver

replicationFactor: 3

# The driver adds confluent.tier.enable=true. Only the active segment stays on the brokers' disks.
topicConfig: |
  min.insync.replicas=2
  segment.bytes=104857600
  confluent.tier.local.hotset.bytes=1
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

# Offsets do not show what is only remote here, so the read starts after a fixed wait, and JMX is its only proof.
tiering:
  dialect: confluent
  minWait: 5m

# jmx: [broker-1:9999, broker-2:9999, broker-3:9999]
