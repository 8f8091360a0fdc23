# docs/how-to/choose.md explains this study. Name your own workload, with its objectives, after the study's file.
#
#   bin/benchmark study studies/tuning.yaml my-workload.yaml --bootstrap-servers broker1:9092
title: Producer tuning
question: Which linger, batch size and codec send this workload in the fewest bytes, within its objectives?

drivers: [driver-kafka/kafka-throughput.yaml]
workloads:
  - name: events
    partitionsPerTopic: 12
    subscriptionsPerTopic: 1
    payloadFormat: json
    messageSize: 1KiB
    producerRate: 10k
    objectives: [endToEnd.p99Ms < 50]

sweep:
  driver.producerConfig.compression.type: [none, lz4, zstd]
  driver.producerConfig.linger.ms: [0, 5, 20, 100]
  driver.producerConfig.batch.size: [16384, 131072, 524288]
minimize: producer.sentPerMessage
frontier: [endToEnd.p99Ms, producer.sentPerMessage, publish.rate in flat out]

cases:
  at its rate:
  # The producers alone, without what a workload says of their pace.
  flat out:
    producerRate: max
    groups: ""
    subscriptionsPerTopic: 0
    scale: ""
    rateSchedule: ""
    arrivals: ""
    bursts: ""
    objectives: ""
    latencyLimit: ""

repeats: 3
duration: 1m

quick:
  repeats: 1
  duration: 4s
  workloads:
    - name: events
      partitionsPerTopic: 2
      subscriptionsPerTopic: 1
      payloadFormat: json
      messageSize: 300
      producerRate: 1000
      objectives: [endToEnd.p99Ms < 120]
  sweep:
    driver.producerConfig.compression.type: [none, zstd]
    driver.producerConfig.linger.ms: [0, 20, 250]
    driver.producerConfig.batch.size: [131072]
  set:
    driver.replicationFactor: 1
    driver.topicConfig.min.insync.replicas: 1
