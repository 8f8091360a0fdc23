# docs/how-to/choose.md explains this study. Name your own workload, with its objectives, after the study's file.
#
#   bin/benchmark study studies/sizing.yaml my-workload.yaml --embedded --set headroom=50%
#
# For the cheapest instead of the fewest, add:
#
#   --minimize costPerMonth --prices my-prices.yaml --set driver.embedded.zones=3 --sweep brokers=3,6,9
title: Sizing
question: What are the fewest brokers and partitions that carry this workload, with headroom and with one broker down?

drivers: [driver-kafka/kafka-throughput.yaml]
workloads:
  - name: orders
    messageSize: 1KiB
    producerRate: 20k
    producersPerTopic: 4
    keyDistributor: KEY_ROUND_ROBIN
    groups:
      billing: {consumers: 48, processingTime: 500us}
    objectives: [endToEnd.p99Ms < 100]

parameters:
  brokers: 3
  headroom: 30%
set:
  driver.embedded.brokers: = brokers
sweep:
  brokers: [3, 4, 6, 8]
  partitionsPerTopic: [6, 12, 24, 48]
minimize: [brokers, partitionsPerTopic]

# In this order, the second case finds the brokers warm. A scale keeps a case from searching for a lighter load.
cases:
  with headroom: {scale: = 1 + headroom}
  one broker down: {scale: 1, faults: [{type: broker-kill, before: true}]}

repeats: 3
duration: 2m

quick:
  repeats: 1
  duration: 8s
  workloads:
    - name: orders
      messageSize: 200
      producerRate: 350
      keyDistributor: KEY_ROUND_ROBIN
      groups:
        billing: {consumers: 6, processingTime: 5ms}
      objectives: [endToEnd.p99Ms < 500]
  sweep:
    brokers: [2, 3]
    partitionsPerTopic: [2, 6]
  set:
    driver.replicationFactor: 2
    driver.topicConfig.min.insync.replicas: 1
    # Each kill ends a cluster, and brokers with only the quick compiler are warm far sooner.
    driver.embedded.jvmFlags: [-XX:TieredStopAtLevel=1]
