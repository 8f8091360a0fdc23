# A first answer, in under three minutes: one broker, and short runs with and without flushing in turns.
#
#   bin/benchmark study studies/quickstart.yaml --embedded
title: What flushing costs
question: What does flushing every write add to the median end-to-end latency on this machine?

drivers:
  - driver-kafka/kafka-throughput.yaml
  - driver-kafka/kafka-sync.yaml
workloads: [workloads/quickstart.yaml]
set:
  # Light, so that two cores have time left for the JIT compilers.
  producerRate: 500
  driver.replicationFactor: 1
  driver.topicConfig.min.insync.replicas: 1
  # Time spent lingering would be the same on both sides, and hide the difference.
  driver.producerConfig.linger.ms: 0

metric: endToEnd.p50Ms
repeats: 3
duration: 2s

quick:
  duration: 1s
