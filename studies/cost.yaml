# docs/how-to/cost.md explains this study. Name your own workload after the study's file.
#
#   bin/benchmark study studies/cost.yaml my-workload.yaml --embedded --prices my-prices.yaml
title: Cost
question: What does this traffic cost a month, and what lowers it?

prices: examples/prices.yaml
metric: costPerMonth

drivers: [driver-kafka/kafka-throughput.yaml]
workloads:
  - &orders
    name: orders
    payloadFormat: json
    messageSize: 2KiB
    producerRate: 5k
    partitionsPerTopic: 9
    producersPerTopic: 3
    subscriptionsPerTopic: 3
    consumerPerSubscription: 3
    driver: {producerConfig: {linger.ms: 5, batch.size: 131072}}

parameters:
  # So that any workload uploads within the run. The bill takes production's segments from the price list.
  rollMs: 30000
set:
  driver.embedded.zones: 3

# The first two share their brokers.
variants:
  plain: {}
  compression:
    driver.producerConfig.compression.type: zstd
  followers:
    driver.embedded.brokerConfig.replica.selector.class: org.apache.kafka.common.replica.RackAwareReplicaSelector
  tiering:
    driver.tiering.offload: wait
    driver.topicConfig.segment.ms: = rollMs
  all three:
    driver.producerConfig.compression.type: zstd
    driver.embedded.brokerConfig.replica.selector.class: org.apache.kafka.common.replica.RackAwareReplicaSelector
    driver.tiering.offload: wait
    driver.topicConfig.segment.ms: = rollMs

repeats: 3
duration: 2m

quick:
  repeats: 1
  duration: 20s
  workloads:
    - <<: *orders
      messageSize: 8KiB
      producerRate: 400
  parameters:
    rollMs: 10000
  set:
    # Most variants need brokers of their own, and those with only the quick compiler are warm far sooner.
    driver.embedded.jvmFlags: [-XX:TieredStopAtLevel=1]
