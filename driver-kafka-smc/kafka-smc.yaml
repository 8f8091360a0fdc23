# kafka-smc.yaml and kafka-tcp.yaml differ only in transport. The rest is driver-kafka/kafka-throughput.yaml.
name: Kafka
driverClass: io.openmessaging.benchmark.driver.kafka.smc.SmcKafkaBenchmarkDriver

transport: smc

replicationFactor: 3

topicConfig: |
  min.insync.replicas=2

commonConfig: |
  bootstrap.servers=localhost:9092
  default.api.timeout.ms=1200000
  request.timeout.ms=1200000

producerConfig: |
  acks=all
  linger.ms=1
  batch.size=1048576

consumerConfig: |
  auto.offset.reset=earliest
  enable.auto.commit=false
  max.partition.fetch.bytes=10485760
