# Produce and consume while the store is down, refuses requests and is slow. The backlog is then read from the store,
# which shows that no upload was lost. The faults need --embedded.
name: Produce and consume under store faults

topics: 1
partitionsPerTopic: 3
messageSize: 10KiB
subscriptionsPerTopic: 1
consumerPerSubscription: 1
producersPerTopic: 1
producerRate: 10MiB/s
consumerBacklogSize: 1GiB
testDuration: 30s
faults:
  - {type: store-outage, at: 10s, for: 40s}
  - {type: store-latency, at: 60s, for: 30s, delay: 200ms}
  - {type: store-errors, at: 95s, for: 30s, ratio: 0.1}
