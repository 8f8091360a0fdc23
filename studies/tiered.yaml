# A TOCC-style suite. See docs/how-to/tiering.md, which also says how to run it on a real cluster and store.
#   bin/benchmark study studies/tiered.yaml --embedded --quick
title: An object store under Kafka
question: Is this object store fit to hold Kafka's tiered storage?

# "Fit" means that no check fails and each objective is met. Put your own needs in their place.
parts:
  store-check:
    question: Does the store do all that tiering needs of it?
    drivers: [driver-kafka-tiered/s3.yaml]
    workloads: [workloads/store-check.yaml]

  tier-fetch:
    question: How long does a range of a segment take to fetch?
    drivers: [driver-kafka-tiered/s3.yaml]
    workloads: [workloads/tier-fetch.yaml]
    metric: fetch.avgMs
    # A broker gives up on a remote read after remote.fetch.max.wait.ms, which is 500 by default.
    objectives: [fetch.avgMs < 500]
    quick:
      set: {iterations: 5, segmentSize: 16MiB, rangeSize: 4MiB}
      sweep: {recordSize: [500, 1000000]}

  range-read:
    question: How fast does the store serve ranges, beside uploads and deletes?
    drivers: [driver-kafka-tiered/s3.yaml]
    workloads: [workloads/range-read.yaml]
    metric: firstFetch.p50Ms
    objectives: [firstFetch.p50Ms < 500]
    quick:
      set: {testDuration: 3s, concurrency: 2, segments: 4, segmentSize: 16MiB, rangeSize: 1MiB, uploadInterval: 1s}

  cold-read:
    question: How fast do consumers catch up from the store?
    drivers: [driver-kafka-tiered/kafka-tiered.yaml]
    workloads: [workloads/tiered-cold-read.yaml]
    metric: drain.MiBps
    # The producers' rate: a slower reader never catches up.
    objectives: [drain.MiBps > 10]
    quick:
      objectives: [drain.MiBps > 4]
      set:
        driver.replicationFactor: 1
        driver.topicConfig.min.insync.replicas: 1
        driver.topicConfig.segment.bytes: 2097152
        producerRate: 4MiB/s
        consumerBacklogSize: 24MiB
        testDuration: 2s

  produce-consume:
    question: How fast do the brokers upload while producers write?
    drivers: [driver-kafka-tiered/kafka-tiered.yaml]
    workloads: [workloads/tiered-produce-consume.yaml]
    metric: broker.remote.upload.MiBps
    quick:
      set:
        driver.replicationFactor: 1
        driver.topicConfig.min.insync.replicas: 1
        driver.topicConfig.segment.bytes: 2097152
        producerRate: 4MiB/s
        testDuration: 6s

  store-faults:
    question: Do producers go on, and is nothing lost, while the store is down, slow or refusing?
    drivers: [driver-kafka-tiered/kafka-tiered.yaml]
    workloads: [workloads/tiered-store-faults.yaml]
    metric: publish.p99Ms
    objectives: [publish.p99Ms < 1000, totals.lost = 0]
    quick:
      set:
        driver.replicationFactor: 1
        driver.topicConfig.min.insync.replicas: 1
        driver.topicConfig.segment.bytes: 2097152
        producerRate: 4MiB/s
        consumerBacklogSize: 32MiB
        testDuration: 2s
        faults:
          - {type: store-outage, at: 1s, for: 3s}
          - {type: store-latency, at: 5s, for: 2s, delay: 100ms}
          - {type: store-errors, at: 7s, for: 2s, ratio: 0.1}

  retention:
    question: Do objects go when retention removes their messages, and how fast?
    drivers: [driver-kafka-tiered/kafka-tiered.yaml]
    workloads: [workloads/tiered-retention.yaml]
    metric: expire.objects.rate
    quick:
      set:
        driver.replicationFactor: 1
        driver.topicConfig.min.insync.replicas: 1
        driver.topicConfig.segment.bytes: 2097152
        producerRate: 4MiB/s
        consumerBacklogSize: 16MiB
        testDuration: 2s
        settleTimeout: 6s
