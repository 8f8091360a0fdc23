name: 1 topic, 10 partitions, 1 KiB, 10 producers, flat out

topics: 1
partitionsPerTopic: 10
messageSize: 1024
useRandomizedPayloads: true
randomBytesRatio: 0.5
randomizedPayloadPoolSize: 1000
subscriptionsPerTopic: 1
consumerPerSubscription: 10
producersPerTopic: 10
producerRate: 10000000
consumerBacklogSizeGB: 0
testDurationMinutes: 5
