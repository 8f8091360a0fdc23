# SMC against TCP on the same cluster, at a fixed share of what the brokers' links can carry.
# The load is that of Alibaba Cloud's study of Kafka on eRDMA. See docs/how-to/smc.md.
#
#   bin/benchmark study studies/smc.yaml --bootstrap-servers broker1:9092 --workers-file hosts.yaml \
#       --set brokers=3 --set bandwidth=25Gbit/s --before-each './restart-brokers.sh "$BROKERLAB_DRIVER_TRANSPORT"'
#   bin/benchmark study studies/smc.yaml --embedded --quick      (on a host that has SMC)
title: SMC against TCP
question: At the same load, how much latency and CPU does SMC save?

drivers: [driver-kafka-smc/kafka-smc.yaml]
variants:
  tcp: {driver.transport: tcp}
  smc: {driver.transport: smc}

parameters:
  brokers: 3
  bandwidth: 4Gbit/s   # of one broker
  utilisation: 0.85    # at 1.0, both sides only measure a queue

workloads:
  - name: 1 KiB at a fixed rate
    topics: 1
    partitionsPerTopic: 100
    messageSize: 1KiB
    useRandomizedPayloads: true
    randomBytesRatio: 0.5
    producersPerTopic: 4
    subscriptionsPerTopic: 1
    consumerPerSubscription: 4

set:
  driver.replicationFactor: 3
  driver.embedded.brokers: = brokers
  # Bytes a second, so the rate in messages follows from messageSize.
  producerRate: = bandwidth * brokers / driver.replicationFactor * utilisation

metric: publish.p99Ms
figures: [hosts.cpuNsPerMessage]
repeats: 5
duration: 5m

quick:
  repeats: 3
  duration: 6s
  set:
    brokers: 2
    bandwidth: 20Mbit/s
    partitionsPerTopic: 4
    producersPerTopic: 1
    consumerPerSubscription: 1
    driver.replicationFactor: 2
