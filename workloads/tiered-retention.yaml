# Builds a backlog in the object store, then has retention remove it beside live producers, and times how its objects go.
name: Retention

topics: 1
partitionsPerTopic: 3
messageSize: 10KiB
subscriptionsPerTopic: 1
consumerPerSubscription: 1
producersPerTopic: 1
producerRate: 10MiB/s
consumerBacklogSize: 1GiB
expireBacklog: true
testDuration: 10s
