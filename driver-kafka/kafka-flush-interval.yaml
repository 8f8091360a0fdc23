# Every replica flushes a partition 100 ms after its last flush. This does nothing unless the brokers set
# log.flush.scheduler.interval.ms, to 10 or so; --embedded sets it. docs/how-to/flush.md says how to spare other topics.
name: Kafka
driverClass: io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver

replicationFactor: 3

topicConfig: |
  min.insync.replicas=2
  flush.ms=100

commonConfig: |
  bootstrap.servers=localhost:9092

producerConfig: |
  acks=all
  linger.ms=1
  batch.size=1048576

consumerConfig: |
  auto.offset.reset=earliest
  enable.auto.commit=false
  max.partition.fetch.bytes=10485760
