name: 1 topic, 10000 partitions, 1 KiB, 4 producers, 1000k msg/s

topics: 1
partitionsPerTopic: 10000
messageSize: 1024
useRandomizedPayloads: true
randomBytesRatio: 0.5
randomizedPayloadPoolSize: 1000
subscriptionsPerTopic: 1
consumerPerSubscription: 4
producersPerTopic: 4
producerRate: 1000000
consumerBacklogSizeGB: 0
testDurationMinutes: 5
