# Builds a backlog, waits until it is only in the object store, and reads it beside live producers.
name: Cold read

topics: 1
partitionsPerTopic: 3
messageSize: 10KiB
subscriptionsPerTopic: 1
consumerPerSubscription: 1
producersPerTopic: 1
producerRate: 10MiB/s
consumerBacklogSize: 1GiB
testDuration: 20s
