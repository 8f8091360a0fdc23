# docs/how-to/cost.md explains this study. Run it with --embedded on each machine, with labels and a price.
title: Price-performance
question: Which machine and JVM move the most messages per cent?

drivers: [driver-kafka/kafka-throughput.yaml]
figures: [millionMessagesPerCent]
repeats: 5
duration: 2m
set:
  driver.replicationFactor: 1
  driver.topicConfig.min.insync.replicas: 1
  # The log stays in memory and short, so that CPU is the limit.
  driver.embedded.logDirs: /dev/shm
  driver.embedded.brokerConfig.log.segment.bytes: 268435456
  driver.embedded.brokerConfig.log.retention.bytes: 1073741824
  driver.embedded.brokerConfig.log.retention.ms: 15000
  driver.embedded.brokerConfig.log.retention.check.interval.ms: 1000
  driver.embedded.brokerConfig.log.segment.delete.delay.ms: 0
  driver.embedded.brokerConfig.log.initial.task.delay.ms: 0

parts:
  pipelined:
    question: When producers do not wait for acknowledgements
    workloads:
      - {messageSize: 8KiB, producerRate: max, subscriptionsPerTopic: 0}

  waiting:
    question: When producers wait for each acknowledgement
    workloads:
      - {messageSize: 8KiB, producerRate: max, maxInFlight: 1, producersPerTopic: 4, subscriptionsPerTopic: 0}
    set: {driver.producerConfig.linger.ms: 0}

quick:
  repeats: 3
  duration: 6s
  set:
    driver.embedded.brokerConfig.log.segment.bytes: 67108864
    driver.embedded.brokerConfig.log.retention.bytes: 134217728
