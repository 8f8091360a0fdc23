# docs/how-to/capacity.md explains this study. Label each machine and disk type, and merge their results with `report`.
title: Scaling with brokers, clients and groups
question: Where does throughput stop growing, and what limits it there?

drivers: [driver-kafka/kafka-throughput.yaml]
repeats: 3
parameters:
  brokers: 4
  records: 5M
set:
  driver.replicationFactor: 1
  driver.topicConfig.min.insync.replicas: 1
  driver.embedded.brokers: = brokers
  partitionsPerTopic: = brokers

parts:
  writes-by-brokers:
    question: How do one producer's writes grow with brokers?
    workloads: &write
      - {messageSize: 1000, producerRate: max, subscriptionsPerTopic: 0}
    set: {messageCount: = records}
    sweep: {brokers: [1, 2, 4, 8]}
    metric: publish.MiBps
    quick:
      set: &briefly {messageCount: 0, testDuration: 3s}
      sweep: {brokers: [1, 2, 3]}

  writes-by-producers:
    question: How do writes grow with producers?
    workloads: *write
    set: {messageCount: = records}
    sweep: {producersPerTopic: [1, 2, 4, 8]}
    metric: publish.MiBps
    quick:
      set: *briefly
      sweep: {producersPerTopic: [1, 2, 4]}

  reads-by-brokers:
    question: How do one consumer's reads grow with brokers?
    workloads: &read
      - {messageSize: 1000, producersPerTopic: 0, subscriptionsPerTopic: 1}
    set: {prefill: = records * 1000B}
    sweep: {brokers: [1, 2, 4, 8]}
    metric: consume.MiBps
    quick: {sweep: {brokers: [1, 2, 3]}}

  reads-by-consumers:
    question: How do one group's reads grow with its consumers?
    workloads: *read
    set: {prefill: = records * 1000B}
    sweep: {consumerPerSubscription: [1, 2, 4]}
    metric: consume.MiBps
    quick: {sweep: {consumerPerSubscription: [1, 2, 3]}}

  reads-by-groups:
    question: Do all groups together read more, or do they slow each other?
    workloads: *read
    set: {prefill: = records * 1000B}
    sweep: {subscriptionsPerTopic: [1, 2, 4, 8]}
    metric: consume.MiBps
    quick: {sweep: {subscriptionsPerTopic: [1, 2, 4]}}

quick:
  repeats: 1
  # One cluster serves every point, and warms up once: N partitions of one replica lie on N of its brokers.
  set: {brokers: 3, records: 500k, driver.embedded.brokers: 3}
