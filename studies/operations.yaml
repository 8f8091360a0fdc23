# docs/how-to/operations.md explains this study. Name your own workload, a captured one too, after the study's file.
#
#   bin/benchmark study studies/operations.yaml my-workload.yaml --embedded
title: Operations
question: What do a rolling restart, a crash, a new broker and a consumer deploy cost my clients?

drivers: [driver-kafka/kafka-defaults.yaml]
workloads:
  - name: orders
    messageSize: 1KiB
    producerRate: 2k
    partitionsPerTopic: 24
    producersPerTopic: 2
    keyDistributor: KEY_ROUND_ROBIN
    groups:
      billing: {consumers: 4}

set:
  driver.embedded.brokers: 3

# Each operation has runs of its own, so that none meets the aftermath of another.
variants:
  rolling restart:
    faults: [{type: rolling-restart, at: 10s}]
  graceful stop:
    faults: [{type: broker-restart, at: 10s, for: 15s}]
  crash:
    faults: [{type: broker-kill, at: 10s, for: 15s}]
  deploy (classic protocol):
    faults: [{type: consumer-restart, at: 10s, for: 2s}]
    driver.consumerConfig.group.protocol: classic
  deploy (new protocol):
    faults: [{type: consumer-restart, at: 10s, for: 2s}]
    driver.consumerConfig.group.protocol: consumer
  deploy (static members):
    faults: [{type: consumer-restart, at: 10s, for: 2s}]
    driver.consumerConfig.group.protocol: classic
    driver.consumerConfig.group.instance.id: member
  # Last, since a cluster that has grown cannot serve the next run.
  new broker:
    faults: [{type: broker-add, at: 10s}]

metric: paused.partitionSeconds
repeats: 3
duration: 3m

quick:
  repeats: 1
  duration: 60s
  workloads:
    - name: orders
      messageSize: 500
      producerRate: 600
      partitionsPerTopic: 12
      keyDistributor: KEY_ROUND_ROBIN
      groups:
        billing: {consumers: 3}
  set:
    # Brokers with only the quick compiler are warm far sooner.
    driver.embedded.jvmFlags: [-XX:TieredStopAtLevel=1]
