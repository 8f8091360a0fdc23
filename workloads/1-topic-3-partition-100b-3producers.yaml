name: 1 topic, 3 partitions, 100 B, 3 producers, highest sustainable rate

topics: 1
partitionsPerTopic: 3
messageSize: 100
payloadFile: payload/payload-100b.data
subscriptionsPerTopic: 1
consumerPerSubscription: 1
producersPerTopic: 3
producerRate: 0
consumerBacklogSizeGB: 0
testDurationMinutes: 15
