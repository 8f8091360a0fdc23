# Three replicas, and the clients as Kafka ships them: its own batches, timeouts and commits.
name: Kafka
driverClass: io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver

replicationFactor: 3

topicConfig: |
  min.insync.replicas=2

commonConfig: |
  bootstrap.servers=localhost:9092

consumerConfig: |
  auto.offset.reset=earliest
