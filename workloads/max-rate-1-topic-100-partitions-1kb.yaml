name: 1 topic, 100 partitions, 1 KiB, highest sustainable rate

topics: 1
partitionsPerTopic: 100
messageSize: 1024
payloadFile: payload/payload-1Kb.data
subscriptionsPerTopic: 1
consumerPerSubscription: 1
producersPerTopic: 1
producerRate: 0
consumerBacklogSizeGB: 0
testDurationMinutes: 5
