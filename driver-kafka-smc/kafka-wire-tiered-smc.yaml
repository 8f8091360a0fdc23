# Three parts of the Kafka driver at once: the wire client, on a tiered topic, over SMC.
name: Kafka-wire-tiered
driverClass: io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver

client: wire
transport: smc
tiering:
  offload: force

replicationFactor: 3

topicConfig: |
  min.insync.replicas=2
  segment.bytes=104857600
  local.retention.bytes=1
  retention.ms=-1
  file.delete.delay.ms=1000

# -1 leaves the sockets' buffers to the kernel, which grows them as needed.
commonConfig: |
  bootstrap.servers=localhost:9092
  send.buffer.bytes=-1
  receive.buffer.bytes=-1

producerConfig: |
  acks=all
  linger.ms=1
  batch.size=1048576

consumerConfig: |
  auto.offset.reset=earliest
  max.partition.fetch.bytes=1048576
