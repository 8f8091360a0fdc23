name: 1 topic, 1 partition, 1 KiB, flat out

topics: 1
partitionsPerTopic: 1
messageSize: 1024
useRandomizedPayloads: true
randomBytesRatio: 0.5
randomizedPayloadPoolSize: 1000
subscriptionsPerTopic: 1
consumerPerSubscription: 1
producersPerTopic: 1
producerRate: 10000000
consumerBacklogSizeGB: 0
testDurationMinutes: 5
