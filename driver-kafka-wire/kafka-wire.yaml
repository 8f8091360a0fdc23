# The most load from each client core, for finding a broker's limit. See docs/how-to/broker-limit.md.
name: Kafka-wire
driverClass: io.openmessaging.benchmark.driver.kafka.wire.KafkaWireDriver

replicationFactor: 3

topicConfig: |
  min.insync.replicas=2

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
