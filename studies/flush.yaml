# What flushing costs on this storage: the page cache alone, against three ways of forcing data to disk.
# The load is that of NetApp's study of Kafka on NFS. See docs/how-to/flush.md.
#
#   bin/benchmark study studies/flush.yaml --bootstrap-servers broker1:9092 --set driver.jmx=broker1:9999,broker2:9999,broker3:9999
#   bin/benchmark study studies/flush.yaml --embedded --quick --set driver.embedded.logDirs=/mnt/a,/mnt/b
title: The cost of flushing
question: How much throughput does each flush policy give on this storage, and how steadily?

drivers:
  - driver-kafka/kafka-throughput.yaml
  - driver-kafka/kafka-flush-interval.yaml
  - driver-kafka/kafka-flush-messages.yaml
  - driver-kafka/kafka-sync.yaml

workloads:
  - name: 32 KiB flat out
    topics: 4
    partitionsPerTopic: 100
    messageSize: 32KiB
    useRandomizedPayloads: true
    randomBytesRatio: 0.5
    randomizedPayloadPoolSize: 100
    producersPerTopic: 40
    subscriptionsPerTopic: 1
    consumerPerSubscription: 80
    producerRate: max

metric: total.MiBps
figures: [total.variationPercent]
repeats: 3
duration: 5m

quick:
  duration: 6s
  set:
    topics: 1
    partitionsPerTopic: 4
    producersPerTopic: 2
    consumerPerSubscription: 2
    driver.replicationFactor: 1
    driver.topicConfig.min.insync.replicas: 1
    # What the flush.ms side needs, given to all, so that one warm broker serves them in turn.
    driver.embedded.brokerConfig.log.flush.scheduler.interval.ms: 10
