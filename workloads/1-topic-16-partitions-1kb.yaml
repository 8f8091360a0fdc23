name: 1 topic, 16 partitions, 1 KiB, 50k msg/s

topics: 1
partitionsPerTopic: 16
messageSize: 1024
payloadFile: payload/payload-1Kb.data
subscriptionsPerTopic: 1
consumerPerSubscription: 1
producersPerTopic: 1
producerRate: 50000
consumerBacklogSizeGB: 0
testDurationMinutes: 15
